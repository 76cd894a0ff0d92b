from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import PublicRoute
from accounts.services.selectors import player_named
from chinchon_site.core.paging import CURSOR, list_of
from games.play.tables import visible_table
from games.rankings import profiles, serializers
from games.rankings.leaderboard import Leaderboard
from games.rankings.models import RatingChange


class Rankings(PublicRoute):
    workloads = {"GET": "history"}

    @extend_schema(
        parameters=[serializers.RankingsQuery, CURSOR], responses=list_of(serializers.RankingRow)
    )
    def get(self, request: Request) -> Response:
        """A leaderboard. Provisional players come after the others."""
        query = self.query(serializers.RankingsQuery)
        among = self.user if query["among"] == "friends" else None
        board = Leaderboard(query["period"], query["pool"] == "programs", among)
        rows, following = board.page(request, query["search"], query["around"])
        return Response({"results": rows, "next": following})


class Player(PublicRoute):
    workloads = {"GET": "history"}

    @extend_schema(responses=serializers.Profile)
    def get(self, request: Request, username: str) -> Response:
        """A player's rating and statistics, from the games that I may see."""
        return Response(profiles.profile(player_named(username), self.caller))


class GameRatings(PublicRoute):
    @extend_schema(responses=list_of(serializers.SeatRating))
    def get(self, request: Request, game_id: str) -> Response:
        """What a finished rated game did to each player's rating. Empty for any other game."""
        seats = visible_table(game_id, self.caller).seats
        changes = RatingChange.objects.filter(seat__in=seats).select_related("seat")
        rows = serializers.SeatRating(changes.order_by("seat__number"), many=True).data
        return Response({"results": rows, "next": None})
