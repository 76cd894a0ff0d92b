from rest_framework.response import Response

from accounts.api.base import Route
from chinchon_site.core.idempotency import key_of, parameter
from games.play import idempotency
from games.play.tables import Table
from games.play.view import game_view

IDEMPOTENCY_KEY = parameter("Repeated with the same request within a day, it is applied only once.")


class GameRoute(Route):
    def answer(self, table: Table, status: int = 200) -> Response:
        return Response(game_view(table, self.caller), status)

    def spend_key(self, game_id: str) -> str | None:
        """The game that this request was already applied to, if it is a repeat."""
        key = key_of(self.request)
        return idempotency.spend_key(
            self.user, key, [self.request.path, self.request.data], game_id
        )
