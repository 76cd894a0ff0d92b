from accounts.models import User
from games.clubs import selectors
from games.clubs.invitations import is_invited
from games.clubs.models import ClubGame
from games.models import Game
from games.play.origins import Origin


class MaybeInAClub(Origin):
    """The members of a club may watch its games, and so sit down at its tables."""

    def may_watch(self, game: Game, user: User | None) -> bool:
        return user is not None and selectors.club_of(game.id, user) is not None

    def is_invited(self, game: Game, user: User | None, invite: object) -> bool:
        club = ClubGame.objects.filter(game=game).values_list("club", flat=True)
        return bool(invite) and is_invited(user, invite, game.invite, club.first())


CLUB = MaybeInAClub("club")
