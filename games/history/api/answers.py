"""Describes the answers for the OpenAPI schema."""

from rest_framework import serializers

from accounts.base.api import Shape
from games.api.answers import GameEvent
from games.history.proof.layout import FORMAT
from games.house_rules.shapes import CardField, RulesShape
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
