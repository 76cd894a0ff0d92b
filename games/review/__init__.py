"""Game reviews and hints, which compare a player's moves with the hard bot's."""
