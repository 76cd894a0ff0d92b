from drf_spectacular.utils import OpenApiParameter
from rest_framework.response import Response

from accounts.api.base import Route
from games.play import idempotency
from games.play.tables import Table
from games.play.view import game_view

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    str,
    OpenApiParameter.HEADER,
    description="Repeated with the same request within a day, it is applied only once.",
)


class GameRoute(Route):
    def answer(self, table: Table, status: int = 200) -> Response:
        return Response(game_view(table, self.caller), status)

    def spend_key(self, game_id: str) -> str | None:
        """The game that this request was already applied to, if it is a repeat."""
        key = self.request.META.get("HTTP_IDEMPOTENCY_KEY", "")
        return idempotency.spend_key(
            self.user, key, [self.request.path, self.request.data], game_id
        )
