from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import Route
from chinchon_site.core.paging import AFTER, read_after
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import Refused
from games.play.tables import Table
from games.play.work import WHOLE_LOGS
from games.review import hints, retries, reviews
from games.review.models import Precision
from games.review.selectors import describe_precision, describe_review
from games.review.serializers import GameHint, GamePrecision, GameReview, PrecisionTrend, Retry
from games.review.trend import trend_of


class MyReview(Route):
    @extend_schema(parameters=[AFTER], responses=GameReview)
    def get(self, request: Request, game_id: str) -> Response:
        """My own decisions in a game that is over, against the hard bot's."""
        review = reviews.review_of(reviews.seat_to_review(game_id, self.user))
        return Response(describe_review(review, read_after(request.query_params)))

    @extend_schema(request=None, responses={200: GameReview, 202: GameReview})
    def post(self, request: Request, game_id: str) -> Response:
        """Starts the review, once. It answers 202 until the review is ready."""
        review = reviews.ask_for(reviews.seat_to_review(game_id, self.user))
        return Response(describe_review(review), 202 if review.due_at else 200)


class MyPrecision(Route):
    @extend_schema(responses=GamePrecision)
    def get(self, request: Request, game_id: str) -> Response:
        """How well I chose in a game that is over. A contest's game has it unasked.

        Any other game has it once I have had it reviewed.
        """
        table = Table.load(game_id)
        seat = table.require_seat(self.user)
        if not table.is_over:
            raise Refused("game_not_finished")
        return Response(describe_precision(Precision.objects.filter(seat=seat).first()))


class MyTrend(Route):
    workloads = {"GET": "history"}

    @extend_schema(responses=PrecisionTrend)
    def get(self, request: Request) -> Response:
        """My precision over my last 30 judged games, and my commonest kind of mistake."""
        return Response(trend_of(self.user))


class TryAgain(Route):
    workloads = {"GET": "history"}
    rates = {"GET": WHOLE_LOGS}

    @extend_schema(responses=Retry)
    def get(self, request: Request, game_id: str) -> Response:
        """The position of my costliest mistake in a judged game, with the cost of each move."""
        seat = reviews.seat_to_review(game_id, self.user)
        return Response({"position": retries.position_for(seat)})


class Hint(Route):
    rates = {"GET": Rate("hints", 60, 60)}

    @extend_schema(responses=GameHint)
    def get(self, request: Request, game_id: str) -> Response:
        """What the hard bot would play in my place. Only in unrated games against bots alone."""
        return Response(hints.hint_for(Table.load(game_id), self.user))
