from rest_framework.response import Response

from accounts.api.base import Route
from accounts.models import User
from chinchon_site.core.idempotency import key_of, parameter
from games.play.tables import Table
from games.play.view import game_view

IDEMPOTENCY_KEY = parameter("Repeated with the same request within a day, it is applied only once.")


class GameRoute(Route):
    def answer(self, table: Table, status: int = 200) -> Response:
        return Response(game_view(table, self.caller), status)

    def keyed_request(self) -> tuple[User, str, object]:
        return self.user, key_of(self.request), [self.request.path, self.request.data]
