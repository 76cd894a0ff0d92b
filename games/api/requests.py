"""The bodies and queries that the routes of games take."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.base.api import Shape
from games.bots.levels import LEVELS
from games.engine.moves import SOURCES, Close, Discard, Draw, Move, Resign
from games.house_rules.shapes import CardField, RulesChoice
from games.models import DAY, LONGEST_TURN, SHORTEST_TURN, OnTimeout, Status
from games.selectors import PACES
from games.vacations import DAYS_A_YEAR


def _bot_levels(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.ChoiceField(LEVELS), max_length=3, **options)


class Sitting(Shape):
    nonce = serializers.CharField(
        max_length=128,
        default="",
        allow_blank=True,
        trim_whitespace=False,
        help_text="Any text. It is mixed into every shuffle, and is public once the game starts.",
    )


class NewGame(RulesChoice, Sitting):
    seats = serializers.IntegerField(min_value=2, max_value=4)
    turn_seconds = serializers.IntegerField(
        min_value=SHORTEST_TURN, max_value=LONGEST_TURN, default=DAY
    )
    on_timeout = serializers.ChoiceField(OnTimeout.values, default=OnTimeout.AUTOPLAY.value)
    allow_orders = serializers.BooleanField(default=True)
    rated = serializers.BooleanField(default=False)
    private = serializers.BooleanField(default=False)
    bots = _bot_levels(default=list)


class Join(Sitting):
    invite = serializers.CharField(required=False, allow_blank=True, allow_null=True)


class Bots(Shape):
    bots = _bot_levels(min_length=1)


class MoveBody(Shape):
    type = serializers.ChoiceField(["draw", "discard", "close", "resign"])
    source = serializers.ChoiceField(SOURCES, required=False, help_text="For a draw.")  # type: ignore[assignment]
    card = CardField(required=False, help_text="For a discard or a close.")
    version = serializers.IntegerField(
        default=None, allow_null=True, help_text="That of the view acted on."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {"move": _move(attrs), "version": attrs["version"]}


def _move(fields: dict[str, Any]) -> Move:
    match fields:
        case {"type": "resign"}:
            return Resign()
        case {"type": "draw", "source": source}:
            return Draw(source)
        case {"type": "discard", "card": card}:
            return Discard(card)
        case {"type": "close", "card": card}:
            return Close(card)
        case {"type": "draw"}:
            raise serializers.ValidationError({"source": _("Say which pile: stock or discard.")})
    raise serializers.ValidationError({"card": _("Say which card, for example 12b.")})


class OrdersBody(Shape):
    hand_number = serializers.IntegerField()
    close = serializers.BooleanField(default=True)
    keep = serializers.ListField(child=CardField(), max_length=8, default=list)


class Seen(Shape):
    version = serializers.IntegerField(min_value=0)


class GameFilter(Shape):
    status = serializers.ChoiceField(Status.values, required=False)
    player = serializers.CharField(required=False, max_length=150)
    pace = serializers.ChoiceField(
        list(PACES), required=False, help_text="`live` is turns of under an hour."
    )
    my_turn = serializers.BooleanField(default=False, help_text="Only those that wait for me.")


class VacationBody(Shape):
    days = serializers.IntegerField(min_value=1, max_value=DAYS_A_YEAR, default=DAYS_A_YEAR)
