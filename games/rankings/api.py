from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.base.api import Route
from accounts.base.paging import CURSOR, list_of
from accounts.selectors import player_named
from games.rankings import profiles, shapes
from games.rankings.models import RatingChange
from games.selectors import visible_table


class Rankings(Route):
    permission_classes = [AllowAny]

    @extend_schema(parameters=[shapes.RankingsQuery, CURSOR], responses=list_of(shapes.RankingRow))
    def get(self, request: Request) -> Response:
        """A leaderboard. Provisional players come after the others."""
        query = self.query(shapes.RankingsQuery)
        rows, following = query.pop("board").page(request, **query)
        return Response({"results": rows, "next": following})


class Player(Route):
    permission_classes = [AllowAny]

    @extend_schema(responses=shapes.Profile)
    def get(self, request: Request, username: str) -> Response:
        """A player's rating and statistics, from the games that I may see."""
        return Response(profiles.profile(player_named(username), self.caller))


class GameRatings(Route):
    permission_classes = [AllowAny]

    @extend_schema(responses=list_of(shapes.SeatRating))
    def get(self, request: Request, game_id: str) -> Response:
        """What a finished rated game did to each player's rating. Empty for any other game."""
        seats = visible_table(game_id, self.caller).seats
        changes = RatingChange.objects.filter(seat__in=seats).select_related("seat")
        rows = shapes.SeatRating(changes.order_by("seat__number"), many=True).data
        return Response({"results": rows, "next": None})
