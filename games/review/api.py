from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.base.api import Route, Shape
from accounts.base.throttle import Rate
from games.bots.reasons import Why
from games.engine.moves import SOURCES
from games.house_rules.shapes import CardField
from games.review import hints, reviews
from games.review.views import review_view
from games.tables import Table


class WordedMove(Shape):
    """It can be posted as a move."""

    type = serializers.ChoiceField(["draw", "discard", "close"])
    source = serializers.ChoiceField(SOURCES, required=False)  # type: ignore[assignment]
    card = CardField(required=False)
    text = serializers.CharField()


class MoveReason(Shape):
    code = serializers.ChoiceField([why.value for why in Why])
    card = CardField()
    cards = serializers.ListField(child=CardField())
    text = serializers.CharField(help_text="One sentence, in the caller's language.")


class Decision(Shape):
    number = serializers.IntegerField(help_text="Of the move's event.")
    hand_number = serializers.IntegerField()
    played = WordedMove()
    best = WordedMove()
    cost = serializers.FloatField(help_text="An estimate, in points; 0 for the best move.")
    flagged = serializers.BooleanField(help_text="Whether the cost is enough to call a mistake.")
    reason = MoveReason()


class ReviewSummary(Shape):
    decisions = serializers.IntegerField()
    best = serializers.IntegerField(help_text="How many of them cost nothing.")
    flagged = serializers.IntegerField()
    costliest = serializers.ListField(
        child=serializers.IntegerField(), help_text="The numbers of up to three, dearest first."
    )
    cost = serializers.FloatField(help_text="Of all the decisions.")
    luck = serializers.FloatField(help_text="Points above average cards.")
    deal_luck = serializers.FloatField()
    draw_luck = serializers.FloatField()
    text = serializers.CharField()


class GameReview(Shape):
    status = serializers.ChoiceField(["not_requested", "working", "ready"])
    progress = serializers.FloatField(min_value=0, max_value=1)
    decisions = Decision(many=True, help_text="Those judged so far.")
    summary = ReviewSummary(allow_null=True)


class GameHint(Shape):
    version = serializers.IntegerField(help_text="Of the position that the hint is for.")
    move = WordedMove()
    reason = MoveReason()


class MyReview(Route):
    @extend_schema(responses=GameReview)
    def get(self, request: Request, game_id: str) -> Response:
        """My own decisions in a game that is over, against the hard bot's."""
        return Response(review_view(reviews.review_of(reviews.seat_to_review(game_id, self.user))))

    @extend_schema(request=None, responses={200: GameReview, 202: GameReview})
    def post(self, request: Request, game_id: str) -> Response:
        """Starts the review, once. It answers 202 until the review is ready."""
        review = reviews.ask_for(reviews.seat_to_review(game_id, self.user))
        return Response(review_view(review), 202 if review.due_at else 200)


class Hint(Route):
    rates = {"GET": Rate("hints", 60, 60)}

    @extend_schema(responses=GameHint)
    def get(self, request: Request, game_id: str) -> Response:
        """What the hard bot would play in my place. Only in unrated games against bots alone."""
        return Response(hints.hint_for(Table.load(game_id), self.user))
