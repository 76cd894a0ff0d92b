from accounts.models import User
from games.clubs import selectors
from games.models import Game
from games.play.origins import Origin


class MaybeInAClub(Origin):
    """The members of a club may watch its games, and so sit down at its tables."""

    def may_watch(self, game: Game, user: User | None) -> bool:
        return user is not None and selectors.club_of(game.id, user) is not None


CLUB = MaybeInAClub("club")
