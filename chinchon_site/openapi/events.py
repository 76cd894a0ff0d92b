"""Each type of event in a game's log, for the OpenAPI schema."""

from collections.abc import Mapping
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers as fields

from chinchon_site.core.serializers import Serializer
from chinchon_site.openapi.operations import Json
from games.api.rule_serializers import CardField, RecordedRulesSerializer, ShowdownSerializer
from games.api.serializers import GameEvent
from games.engine.moves import SOURCES

WHEN_OVER = "Only in a record or a replay."


def _numbers(help_text: str = "By seat.") -> fields.ListField:
    return fields.ListField(child=fields.IntegerField(), help_text=help_text)


def _cards(help_text: str) -> fields.ListField:
    return fields.ListField(child=CardField(), required=False, help_text=help_text)


def _stream(**options: Any) -> fields.CharField:
    return fields.CharField(help_text="The label of this shuffle, to check it by.", **options)


class StartedEvent(GameEvent):
    """The table is full. Always number 1."""

    seats = fields.IntegerField()
    rules = RecordedRulesSerializer()
    nonces = fields.ListField(child=fields.CharField(allow_blank=True), help_text="By seat.")
    dealer = fields.IntegerField()


class DealtEvent(GameEvent):
    """A hand begins."""

    hand_number = fields.IntegerField()
    dealer = fields.IntegerField()
    turn = fields.IntegerField()
    cards = _numbers("How many each seat holds.")
    discard_top = CardField(allow_null=True, help_text="Null where the starter gets eight cards.")
    stock = fields.IntegerField()
    stream = _stream()
    hand = _cards("The caller's own, in the order dealt.")
    hands = fields.ListField(child=_cards("One seat's."), required=False, help_text=WHEN_OVER)
    stock_order = _cards(WHEN_OVER)


class MoveEvent(GameEvent):
    seat = fields.IntegerField()
    auto = fields.ChoiceField(
        ["timeout", "orders"],
        required=False,
        help_text="The server played it. `orders` is shown only to that seat.",
    )


class DrewEvent(MoveEvent):
    """A seat took a card."""

    source = fields.ChoiceField(SOURCES)  # type: ignore[assignment]
    card = CardField(required=False, help_text="One from the stock is shown only to its seat.")


class DiscardedEvent(MoveEvent):
    """A seat ended its turn."""

    card = CardField()
    kept = _cards(WHEN_OVER)


class ClosedEvent(MoveEvent):
    """A seat closed the hand. A showdown follows."""

    card = CardField(required=False, help_text="Laid face down: shown only to its seat.")


class ReshuffledEvent(GameEvent):
    """The stock ran out, and the discards became a new one."""

    stock = fields.IntegerField()
    stream = _stream()
    stock_order = _cards(WHEN_OVER)


@extend_schema_serializer(component_name="ShowdownEvent")
class ShowdownEvent(GameEvent, ShowdownSerializer):
    """The hands were shown and scored."""


class ResignedEvent(GameEvent):
    """A seat left the game. Its cards went under the stock."""

    seat = fields.IntegerField()
    turned_up = CardField(allow_null=True, help_text="Starts a discard pile that was left empty.")
    stream = _stream()
    returned = _cards(WHEN_OVER)


class TimedOutEvent(ResignedEvent):
    """A seat's time ran out. With `forfeit` it left the game, as if it had resigned."""

    forfeit = fields.BooleanField()
    turned_up = CardField(allow_null=True, required=False)
    stream = _stream(required=False)


class HandVoidEvent(GameEvent):
    """Nobody closed in time, so the hand is not scored."""

    hand_number = fields.IntegerField()
    in_a_row = fields.IntegerField()


class FinishedEvent(GameEvent):
    """The game has a result. Nothing follows."""

    winners = _numbers("Seats.")
    places = _numbers()
    totals = _numbers()
    reason = fields.ChoiceField(
        ["limit", "chinchon", "hands", "left", "stalled", "max_hands", "win_at", "no_people"],
        help_text="`no_people`: only bots were still in, and they are placed by their totals.",
    )


class CancelledEvent(GameEvent):
    """The game ended with no result. Nothing follows."""

    reason = fields.ChoiceField(["abandoned", "contest_closed", "idle", "operator", "organiser"])


EVENTS: dict[str, type[Serializer]] = {
    "started": StartedEvent,
    "dealt": DealtEvent,
    "drew": DrewEvent,
    "discarded": DiscardedEvent,
    "closed": ClosedEvent,
    "reshuffled": ReshuffledEvent,
    "showdown": ShowdownEvent,
    "resigned": ResignedEvent,
    "timed_out": TimedOutEvent,
    "hand_void": HandVoidEvent,
    "finished": FinishedEvent,
    "cancelled": CancelledEvent,
}


def one_of(describer: AutoSchema, serializers: Mapping[str, type[Serializer]]) -> Json:
    """The schema of messages that their `type` tells apart."""
    mapping = {}
    for kind, serializer in serializers.items():
        component = describer.resolve_serializer(serializer, "response")
        assert component.schema
        component.schema["properties"]["type"] = {"type": "string", "enum": [kind]}
        component.schema["required"] = sorted({"type", *component.schema.get("required", ())})
        mapping[kind] = component.ref["$ref"]
    return {
        "oneOf": [{"$ref": target} for target in mapping.values()],
        "discriminator": {"propertyName": "type", "mapping": mapping},
    }


class AnyEvent(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = GameEvent

    def map_serializer(self, auto_schema: AutoSchema, direction: Any) -> Json:
        numbering = "Numbers count from 1 with no gap, and are the same for every caller."
        return {"description": numbering, **one_of(auto_schema, EVENTS)}
