import json
from collections.abc import Sequence

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter
from rest_framework.response import Response

from accounts.api.base import Route
from chinchon_site.core.idempotency import parameter
from chinchon_site.core.paging import paginate
from games.lobby.selectors import tables_of
from games.models import Game
from games.play.tables import Table
from games.play.view import game_view

IDEMPOTENCY_KEY = parameter("Repeated with the same request within a day, it is applied only once.")
INVITE = OpenApiParameter("invite", str, description="For someone who is not in it yet.")


class GameRoute(Route):
    def answer(self, table: Table, status: int = 200) -> Response:
        return Response(game_view(table, self.caller), status)

    def answer_page(self, games: QuerySet[Game], order: Sequence[str]) -> Response:
        page = paginate(self.request, games, order)
        views = [game_view(table, self.caller) for table in tables_of(page.rows)]
        return Response({"results": views, "next": page.next})

    def fingerprint(self) -> str:
        """What a repeat of this request must have in common with it."""
        return json.dumps([self.request.path, self.request.data], sort_keys=True)
