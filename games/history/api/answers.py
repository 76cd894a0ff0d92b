"""Describes the answers for the OpenAPI schema."""

from rest_framework import serializers

from accounts.base.api import Shape
from games.api.answers import GameEvent
from games.history.filters import RESULTS
from games.history.proof.layout import FORMAT
from games.house_rules.shapes import CardField, RulesShape, ShowdownShape
from games.models import Status

OVER = [Status.FINISHED.value, Status.CANCELLED.value]


class Standing(Shape):
    seat = serializers.IntegerField()
    username = serializers.CharField(help_text="`bot:LEVEL` for a bot.")
    name = serializers.CharField(help_text="For display, in the caller's language.")
    total = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True)


class FinalStanding(Standing):
    hand = serializers.ListField(child=CardField(), help_text="As the game ended.")


class GameRecord(Shape):
    format = serializers.ChoiceField([FORMAT])
    format_version = serializers.IntegerField()
    id = serializers.CharField()
    status = serializers.ChoiceField(OVER)
    winners = serializers.ListField(child=serializers.IntegerField())
    version = serializers.IntegerField(help_text="The number of the last event.")
    players = FinalStanding(many=True)
    rules = RulesShape()
    rated = serializers.BooleanField()
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField()
    seed = serializers.CharField()
    seed_hash = serializers.CharField()
    nonces = serializers.ListField(child=serializers.CharField(allow_blank=True))
    events = GameEvent(many=True, help_text="With every card face up.")


class SheetHand(Shape):
    hand_number = serializers.IntegerField()
    dealer = serializers.IntegerField()
    outcome = serializers.ChoiceField(["scored", "chinchon", "void", "unfinished"])
    left = serializers.ListField(
        child=serializers.IntegerField(), help_text="The seats that resigned or forfeited in it."
    )
    showdown = ShowdownShape(allow_null=True)
    move = serializers.IntegerField(help_text="The event at which to open the replay.")


class ScoreSheet(Shape):
    id = serializers.CharField()
    status = serializers.ChoiceField(Status.values)
    limit = serializers.IntegerField()
    players = Standing(many=True)
    hands = SheetHand(many=True)


class HandSpan(Shape):
    hand_number = serializers.IntegerField()
    first = serializers.IntegerField(help_text="The number of its deal.")
    last = serializers.IntegerField()


class FaceUpHand(Shape):
    seat = serializers.IntegerField()
    melds = serializers.ListField(child=serializers.ListField(child=CardField()))
    loose = serializers.ListField(child=CardField())
    loose_points = serializers.IntegerField()
    total = serializers.IntegerField()
    out = serializers.BooleanField()


class Frame(Shape):
    """An event, and the table after it."""

    event = GameEvent()
    hand_number = serializers.IntegerField()
    dealer = serializers.IntegerField()
    turn = serializers.IntegerField(allow_null=True)
    stock = serializers.IntegerField()
    stock_top = CardField(allow_null=True)
    discard_top = CardField(allow_null=True)
    face_down = CardField(allow_null=True)
    players = FaceUpHand(many=True)


class GameReplay(Shape):
    id = serializers.CharField()
    status = serializers.ChoiceField(OVER)
    rules = RulesShape()
    players = Standing(many=True)
    winners = serializers.ListField(child=serializers.IntegerField())
    seat = serializers.IntegerField(allow_null=True, help_text="The caller's.")
    hands = HandSpan(many=True)
    frames = Frame(many=True, help_text="Of one hand.")


class PastGame(Shape):
    id = serializers.CharField()
    result = serializers.ChoiceField(list(RESULTS))
    reason = serializers.CharField(allow_null=True, help_text="Why it finished.")
    seat = serializers.IntegerField(help_text="Of the player whose history this is.")
    players = Standing(many=True)
    hands = serializers.IntegerField(help_text="How many were dealt.")
    preset = serializers.CharField(allow_null=True)
    rated = serializers.BooleanField()
    private = serializers.BooleanField()
    started_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField()
