from rest_framework import serializers

from chinchon_site.core.serializers import Serializer
from games.api.rule_serializers import CardField
from games.api.serializers import PlayableMove
from games.bots.reasons import Why


class WordedMove(PlayableMove):
    """It can be posted as a move."""

    text = serializers.CharField()


class MoveReason(Serializer):
    code = serializers.ChoiceField([why.value for why in Why])
    card = CardField()
    cards = serializers.ListField(child=CardField())
    text = serializers.CharField(help_text="One sentence, in the caller's language.")


class Decision(Serializer):
    number = serializers.IntegerField(help_text="Of the move's event.")
    hand_number = serializers.IntegerField()
    played = WordedMove()
    best = WordedMove()
    cost = serializers.FloatField(help_text="An estimate, in points; 0 for the best move.")
    flagged = serializers.BooleanField(help_text="Whether the cost is enough to call a mistake.")
    reason = MoveReason()


class ReviewSummary(Serializer):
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


class GameReview(Serializer):
    status = serializers.ChoiceField(["not_requested", "working", "ready"])
    progress = serializers.FloatField(min_value=0, max_value=1)
    decisions = Decision(many=True, help_text="Those judged so far.")
    summary = ReviewSummary(allow_null=True)


class GameHint(Serializer):
    version = serializers.IntegerField(help_text="Of the position that the hint is for.")
    move = WordedMove()
    reason = MoveReason()
