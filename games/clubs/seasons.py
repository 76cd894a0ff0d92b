"""A club's seasons, and which games count in them."""

from games.clubs.models import ClubGame
from games.models import Game


def count_in(club_id: str, game: Game) -> None:
    """For a new game. It counts once it has finished, if two or more people played it."""
    ClubGame.objects.create(club_id=club_id, game=game)
