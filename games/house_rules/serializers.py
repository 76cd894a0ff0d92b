from typing import Any

from rest_framework import serializers

from chinchon_site.core.serializers import ListField
from games.api.rule_serializers import CardField, DescribedRulesSerializer, RulesChoice
from games.engine.standings import MOST_SEATS
from games.house_rules.models import NAME_LENGTH

LARGEST_TOTAL = 100_000


class HandsToScore(RulesChoice):
    hands = ListField(
        child=ListField(child=CardField()),
        help_text=f"2 to {MOST_SEATS} hands of seven cards, in order of play, the closer's first.",
    )
    totals = ListField(
        child=serializers.IntegerField(min_value=-LARGEST_TOTAL, max_value=LARGEST_TOTAL),
        required=False,
        allow_null=True,
        help_text="Each player's total before this hand. 0 if left out.",
    )

    def count_seats(self, attrs: dict[str, Any]) -> int:
        return len(attrs["hands"])


class RulesInWords(DescribedRulesSerializer):
    title = serializers.CharField()


class Preset(RulesInWords):
    """A well-known way to play."""

    preset = serializers.CharField()


class RulesToSave(RulesChoice):
    name = serializers.CharField(max_length=NAME_LENGTH)


class OwnRules(DescribedRulesSerializer):
    """Rules saved by name. Send `rules` as they are to open a table or a score pad."""

    id = serializers.IntegerField()
    name = serializers.CharField()
