from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import Route
from chinchon_site.core.paging import AFTER, read_after
from chinchon_site.core.rates import Rate
from games.play.tables import Table
from games.review import hints, reviews
from games.review.selectors import describe_review
from games.review.serializers import GameHint, GameReview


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


class Hint(Route):
    rates = {"GET": Rate("hints", 60, 60)}

    @extend_schema(responses=GameHint)
    def get(self, request: Request, game_id: str) -> Response:
        """What the hard bot would play in my place. Only in unrated games against bots alone."""
        return Response(hints.hint_for(Table.load(game_id), self.user))
