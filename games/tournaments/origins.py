from accounts.models import User
from games.models import Game
from games.play.origins import Origin
from games.tournaments import selectors
from games.tournaments.models import Tournament


class FromTournament(Origin):
    # Otherwise a block would be a way to avoid a rival. Their chat stays closed.
    heeds_blocks = False
    # The other tables would have to wait too.
    allows_more_time = False

    def may_watch(self, game: Game, user: User | None) -> bool:
        return selectors.is_in(game.origin_id, user)

    def allows_vacation(self, game: Game) -> bool:
        return Tournament.objects.filter(pk=game.origin_id, allow_vacation=True).exists()


TOURNAMENT = FromTournament("tournament")
