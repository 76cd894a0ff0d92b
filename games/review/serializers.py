from rest_framework import serializers

from chinchon_site.core.serializers import Serializer
from games.api.rule_serializers import CardField
from games.api.serializers import PlayableMove
from games.bots.reasons import Why
from games.review.mistakes import KINDS
from games.review.scale import ANCHORS


class WordedMove(PlayableMove):
    """It can be posted as a move."""

    text = serializers.CharField()


class MoveReason(Serializer):
    code = serializers.ChoiceField([why.value for why in Why])
    card = CardField()
    cards = serializers.ListField(child=CardField())
    text = serializers.CharField(help_text="One sentence, in the caller's language.")


class JudgedMove(Serializer):
    played = WordedMove()
    best = WordedMove()
    cost = serializers.FloatField(help_text="An estimate, in points; 0 for the best move.")
    flagged = serializers.BooleanField(help_text="Whether the cost is enough to call a mistake.")
    reason = MoveReason()


class Decision(JudgedMove):
    number = serializers.IntegerField(help_text="Of the move's event.")
    hand_number = serializers.IntegerField()


def _precision(*, allow_null: bool = True) -> serializers.IntegerField:
    scale = ", ".join(f"`{level}` {score}" for level, score in ANCHORS.items())
    return serializers.IntegerField(
        min_value=0, max_value=100, allow_null=allow_null, help_text=f"The bots score: {scale}."
    )


class ReviewSummary(Serializer):
    decisions = serializers.IntegerField()
    best = serializers.IntegerField(help_text="How many of them cost nothing.")
    flagged = serializers.IntegerField()
    costliest = serializers.ListField(
        child=serializers.IntegerField(), help_text="The numbers of up to three, dearest first."
    )
    cost = serializers.FloatField(help_text="Of all the decisions.")
    precision = _precision()
    luck = serializers.FloatField(help_text="Points above average cards.")
    deal_luck = serializers.FloatField()
    draw_luck = serializers.FloatField()
    text = serializers.CharField()


class GameReview(Serializer):
    status = serializers.ChoiceField(["not_requested", "working", "ready"])
    progress = serializers.FloatField(min_value=0, max_value=1)
    decisions = Decision(many=True, help_text="Those judged so far.")
    summary = ReviewSummary(allow_null=True)


class GameHint(Serializer):
    version = serializers.IntegerField(help_text="Of the position that the hint is for.")
    move = WordedMove()
    reason = MoveReason()


class GamePrecision(Serializer):
    status = serializers.ChoiceField(
        ["none", "working", "ready"], help_text="`none` also if I chose less than a hand's moves."
    )
    precision = _precision()
    cost_per_hand = serializers.FloatField(allow_null=True)
    judge = serializers.CharField(allow_null=True, help_text="The bot and its version.")


class JudgedGame(Serializer):
    game = serializers.CharField()
    at = serializers.DateTimeField()
    precision = _precision(allow_null=False)
    judge = serializers.CharField()


class CommonMistake(Serializer):
    kind = serializers.ChoiceField(list(KINDS))
    count = serializers.IntegerField()
    of = serializers.IntegerField(help_text="My mistakes of all kinds.")
    text = serializers.CharField()
    advice = serializers.CharField()


class PrecisionTrend(Serializer):
    precision = _precision()
    anchors = serializers.DictField(child=serializers.IntegerField(), help_text="By bot level.")
    games = JudgedGame(many=True, help_text="Oldest first.")
    commonest_mistake = CommonMistake(allow_null=True)
    try_again = serializers.CharField(
        allow_null=True, help_text="My latest game with a position to try again."
    )


class PlayerInPosition(Serializer):
    seat = serializers.IntegerField()
    total = serializers.IntegerField()
    picked = serializers.ListField(child=CardField(), help_text="Taken from the pile, and kept.")


class PositionToRetry(Serializer):
    number = serializers.IntegerField(help_text="Of the move's event.")
    hand_number = serializers.IntegerField()
    phase = serializers.ChoiceField(["draw", "discard"])
    seat = serializers.IntegerField()
    hand = serializers.ListField(child=CardField(), help_text="Its melds first.")
    discards = serializers.ListField(child=CardField(), help_text="The top one last.")
    players = PlayerInPosition(many=True, help_text="Those still in.")
    played = WordedMove()
    choices = JudgedMove(many=True, help_text="Every legal move, as if it had been played.")


class Retry(Serializer):
    position = PositionToRetry(allow_null=True, help_text="Null if no mistake of mine is known.")
