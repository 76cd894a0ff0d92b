"""Describes, for the OpenAPI schema, what games.views builds."""

from rest_framework import serializers

from accounts.base.api import Shape
from games.bots.levels import LEVELS
from games.engine.moves import SOURCES
from games.house_rules.shapes import CardField, RulesShape, ShowdownShape
from games.models import OnTimeout, Status


class Player(Shape):
    seat = serializers.IntegerField()
    username = serializers.CharField(help_text="`bot:LEVEL` for a bot.")
    name = serializers.CharField(help_text="For display, in the caller's language.")
    bot = serializers.ChoiceField(LEVELS, allow_null=True)
    total = serializers.IntegerField()
    out = serializers.BooleanField()
    cards = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True)
    reentries_used = serializers.IntegerField()
    vacation_until = serializers.DateTimeField(allow_null=True)


class StandingOrders(Shape):
    hand_number = serializers.IntegerField()
    close = serializers.BooleanField()
    keep = serializers.ListField(child=CardField())
    turns_left = serializers.IntegerField()


class You(Shape):
    seat = serializers.IntegerField()
    hand = serializers.ListField(child=CardField())
    melds = serializers.ListField(child=serializers.ListField(child=CardField()))
    loose = serializers.ListField(child=CardField())
    loose_points = serializers.IntegerField()
    drawn = CardField(allow_null=True)
    orders = StandingOrders(allow_null=True)
    seen = serializers.IntegerField(help_text="The last event that `seen/` was told of.")


class LegalMove(Shape):
    type = serializers.ChoiceField(["draw", "discard", "close"])
    source = serializers.ChoiceField(SOURCES, required=False)  # type: ignore[assignment]
    card = CardField(required=False)
    points = serializers.IntegerField(required=False)
    chinchon = serializers.BooleanField(required=False)


class GameView(Shape):
    id = serializers.CharField()
    status = serializers.ChoiceField(Status.values)
    version = serializers.IntegerField(help_text="The number of the last event.")
    seats = serializers.IntegerField()
    rules = RulesShape()
    preset = serializers.CharField(allow_null=True)
    turn_seconds = serializers.IntegerField()
    on_timeout = serializers.ChoiceField(OnTimeout.values)
    allow_orders = serializers.BooleanField()
    rated = serializers.BooleanField()
    private = serializers.BooleanField()
    invite = serializers.CharField(required=False, help_text="Shown to a private game's players.")
    players = Player(many=True)
    reserved_for = serializers.ListField(
        child=serializers.CharField(), help_text="Those for whom an open table keeps a seat."
    )
    hand_number = serializers.IntegerField()
    hands_scored = serializers.IntegerField(help_text="Void hands are not counted.")
    dealer = serializers.IntegerField(allow_null=True)
    turn = serializers.IntegerField(allow_null=True)
    phase = serializers.ChoiceField(["draw", "discard"], allow_null=True)
    may_close = serializers.BooleanField(help_text="Whether the first-round bar is lifted.")
    stock = serializers.IntegerField()
    discard_top = CardField(allow_null=True)
    you = You(allow_null=True)
    legal_moves = LegalMove(many=True, required=False)
    last_showdown = ShowdownShape(allow_null=True)
    winners = serializers.ListField(child=serializers.IntegerField())
    deadline = serializers.DateTimeField(allow_null=True)
    expires_at = serializers.DateTimeField(allow_null=True)
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)
    seed_hash = serializers.CharField()
    seed = serializers.CharField(allow_null=True, help_text="Shown once the game is over.")


class GameEvent(Shape):
    number = serializers.IntegerField()
    type = serializers.CharField()
    at = serializers.DateTimeField()


class VacationState(Shape):
    until = serializers.DateTimeField(allow_null=True)
    seconds_left = serializers.IntegerField(help_text="Of this calendar year's days.")
