"""What the hard bot makes of a player's choices: the review of a game, and the hint."""
