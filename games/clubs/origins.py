from accounts.models import User
from games.clubs import selectors
from games.clubs.models import ClubGame
from games.models import Game
from games.play.origins import Origin


class MaybeInAClub(Origin):
    """The members of a club may watch its games, and so sit down at its tables."""

    def may_watch(self, game: Game, user: User | None) -> bool:
        if user is None:
            return False
        return ClubGame.objects.filter(game=game, club__in=selectors.club_ids(user)).exists()


CLUB = MaybeInAClub("club")
