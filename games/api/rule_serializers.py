"""Rules, cards and showdowns in the bodies and answers of the API."""

import json
from itertools import islice
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from chinchon_site.core.serializers import MOST_ITEMS, Serializer
from games.engine.cards import Card, UnknownCard, code, parse_card
from games.engine.rules import (
    ALLOWED,
    ALWAYS_RECORDED,
    MOST_SEATS_WITH_ONE_DECK,
    PRESETS,
    Allowed,
    InvalidRules,
    Rules,
    build_rules,
)
from games.play import rule_wording

JSON_TYPES = {bool: "boolean", int: "integer", str: "string"}


def _quoted(value: object) -> str:
    return Truncator(json.dumps(value, ensure_ascii=False)).chars(40)


def rule_fault(key: str, value: object) -> str | None:
    """What is wrong with giving a rule this value, naming the key and what it allows."""
    allowed = ALLOWED.get(key)
    if allowed is None:
        unknown = _("%(key)s is not a rule. The rules are: %(keys)s.")
        return unknown % {"key": _quoted(key), "keys": ", ".join(ALLOWED)}
    if allowed.accepts(value):
        return None
    options = [*map(_quoted, allowed.choices)]
    if allowed.span:
        low, high = allowed.span
        options.append(_("a whole number from %(low)d to %(high)d") % {"low": low, "high": high})
    fault = _("%(key)s cannot be %(value)s. It allows: %(options)s.")
    return fault % {"key": key, "value": _quoted(value), "options": ", ".join(options)}


def _schema_of(allowed: Allowed) -> dict[str, Any]:
    kinds: list[dict[str, Any]] = []
    if choices := [choice for choice in allowed.choices if choice is not None]:
        kinds.append({"type": JSON_TYPES[type(choices[0])], "enum": choices})
    if allowed.span:
        kinds.append({"type": "integer", "minimum": allowed.span[0], "maximum": allowed.span[1]})
    if None in allowed.choices:
        kinds.append({"type": "null"})
    return kinds[0] if len(kinds) == 1 else {"oneOf": kinds}


RULE_SCHEMAS = {key: _schema_of(allowed) for key, allowed in ALLOWED.items()}


@extend_schema_field({"type": "object", "properties": RULE_SCHEMAS, "additionalProperties": False})
class RuleChangesField(serializers.JSONField):
    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, dict):
            raise serializers.ValidationError(_('Give the rules as an object, like {"limit": 70}.'))
        # JSON has one kind of number, and some programs write 70 as 70.0.
        data = {k: int(v) if type(v) is float and v.is_integer() else v for k, v in data.items()}
        found = (fault for key, value in data.items() if (fault := rule_fault(key, value)))
        if faults := list(islice(found, MOST_ITEMS)):
            raise serializers.ValidationError(faults)
        return data


@extend_schema_field({"type": "string", "enum": list(PRESETS)})
class PresetField(serializers.JSONField):
    def to_internal_value(self, data: Any) -> Any:
        name = "_".join(data.lower().split()) if isinstance(data, str) else None
        if name not in PRESETS:
            fault = _("%(name)s is not a preset. The presets are: %(names)s.")
            raise serializers.ValidationError(
                fault % {"name": _quoted(data), "names": ", ".join(PRESETS)}
            )
        return name


@extend_schema_field({"type": "string", "example": "10e"})
class CardField(serializers.Field[Card, Any, str, Any]):
    def to_internal_value(self, data: Any) -> Card:
        try:
            return parse_card(data)
        except UnknownCard:
            fault = _("%(text)s is not a card. Write its number and its suit's letter, like 10e.")
            raise serializers.ValidationError(fault % {"text": _quoted(data)}) from None

    def to_representation(self, value: Card) -> str:
        return code(value)


class RulesChoice(Serializer):
    """A body that chooses rules. Once validated it holds a whole `Rules` in `rules`."""

    preset = PresetField(required=False, allow_null=True, help_text="`tradicional` if left out.")
    rules = RuleChangesField(required=False, allow_null=True, help_text="Changes to the preset.")

    def to_internal_value(self, data: Any) -> Any:
        # Ignored like any other unknown key, a rule here would change a game with no warning.
        if misplaced := [key for key in data if key in ALLOWED and key not in self.fields]:
            fault = [_("This is a rule: put it inside `rules`.")]
            raise serializers.ValidationError(dict.fromkeys(misplaced, fault))
        return super().to_internal_value(data)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        preset = attrs.pop("preset", None) or "tradicional"
        changes, seats = attrs.get("rules") or {}, self.count_seats(attrs)
        try:
            return attrs | {"rules": build_rules(preset, changes, seats)}
        except InvalidRules:  # Each value has been checked, so it is the decks.
            fault = _(
                "One deck is enough for %(most)d players, not %(seats)d: "
                "set `decks` to 2, or leave it out."
            )
            counts = {"most": MOST_SEATS_WITH_ONE_DECK, "seats": seats}
            raise serializers.ValidationError({"rules": [fault % counts]}) from None

    def count_seats(self, attrs: dict[str, Any]) -> int:
        """How many will play under these rules: five or more get two decks."""
        return int(attrs.get("seats", 2))


class RulesSerializer(Serializer):
    """Every house rule of a game."""

    def get_fields(self) -> dict[str, Any]:
        return {
            key: extend_schema_field(schema)(serializers.JSONField())  # type: ignore[type-var]
            for key, schema in RULE_SCHEMAS.items()
        }


class RecordedRulesSerializer(RulesSerializer):
    """A rule that is not named has its traditional value."""

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        for key, field in fields.items():
            field.required = key in ALWAYS_RECORDED
        return fields


class DescribedRulesSerializer(Serializer):
    rules = RulesSerializer()
    differences = serializers.ListField(
        child=serializers.CharField(), help_text="From the traditional game, in plain words."
    )
    rules_url = serializers.CharField(help_text="The path of the page that teaches these rules.")


def described(rules: Rules) -> dict[str, Any]:
    """The fields of a DescribedRulesSerializer."""
    return {
        "rules": rules.to_dict(),
        "differences": rule_wording.differences(rules),
        "rules_url": rule_wording.rules_url(rules),
    }


class LayOffSerializer(Serializer):
    """A card put on a meld."""

    card = CardField()
    onto = serializers.IntegerField(help_text="An index into all the melds, in order of showing.")

    def get_fields(self) -> dict[str, Any]:
        place = CardField(required=False, help_text="The card whose place a wild one takes.")
        return {**super().get_fields(), "as": place}


class ShownHandSerializer(Serializer):
    """What one player showed and scored."""

    seat = serializers.IntegerField()
    melds = serializers.ListField(child=serializers.ListField(child=CardField()))
    lay_offs = LayOffSerializer(many=True)
    loose = serializers.ListField(child=CardField())
    points = serializers.IntegerField()
    total = serializers.IntegerField(help_text="After a re-entry, the total to go on from.")
    out = serializers.BooleanField()
    reentered = serializers.BooleanField()


class ShowdownSerializer(Serializer):
    """The end of a hand, with the players in order of showing."""

    hand_number = serializers.IntegerField()
    closer = serializers.IntegerField()
    chinchon = serializers.BooleanField(help_text="The close was a run of seven.")
    scored = serializers.BooleanField(help_text="False when a chinchón won the game.")
    winners = serializers.ListField(
        child=serializers.IntegerField(), help_text="Of the game: empty while it goes on."
    )
    players = ShownHandSerializer(many=True)
