"""The scorer, the presets and a person's saved rules."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.base.api import Route
from accounts.base.paging import CURSOR, list_of, paginate
from accounts.base.refusals import NotFound
from accounts.base.throttle import Rate
from accounts.models import Scope
from games.engine.rules import PRESETS, Rules
from games.engine.showdown import score_showdown
from games.house_rules import saved, words
from games.house_rules.models import NAME_LENGTH, SavedRules
from games.house_rules.scorer import explained
from games.house_rules.shapes import (
    CardField,
    DescribedRulesShape,
    RulesChoice,
    ShowdownShape,
    described,
)

SCORING = Rate("showdowns", 600, 60)
LARGEST_TOTAL = 100_000


class HandsToScore(RulesChoice):
    hands = serializers.ListField(
        child=serializers.ListField(child=CardField()),
        help_text="2 to 4 hands of seven cards, in order of play, the closer's first.",
    )
    totals = serializers.ListField(
        child=serializers.IntegerField(min_value=-LARGEST_TOTAL, max_value=LARGEST_TOTAL),
        required=False,
        allow_null=True,
        help_text="Each player's total before this hand. 0 if left out.",
    )


class Showdowns(Route):
    permission_classes = [AllowAny]
    rates = {"POST": SCORING}
    scope = Scope.READ

    @extend_schema(request=HandsToScore, responses=ShowdownShape)
    def post(self, request: Request) -> Response:
        """Scores a showdown under any rules. It stores nothing and needs no account."""
        body = self.body(HandsToScore)
        rules, hands = body["rules"], body["hands"]
        labels = [_("Hand %(number)d") % {"number": seat + 1} for seat in range(len(hands))]
        with explained(rules, hands, labels, "hands"):
            return Response(score_showdown(rules, hands, body.get("totals")).to_dict())


class RulesInWords(DescribedRulesShape):
    title = serializers.CharField()


def _in_words(rules: Rules) -> dict[str, Any]:
    return {"title": words.title(rules), **described(rules)}


class Preset(RulesInWords):
    """A well-known way to play."""

    preset = serializers.CharField()


class Presets(Route):
    permission_classes = [AllowAny]

    @extend_schema(responses=list_of(Preset))
    def get(self, request: Request) -> Response:
        """The presets, each with its rules in full and in words."""
        presets = [{"preset": name, **_in_words(rules)} for name, rules in PRESETS.items()]
        return Response({"results": presets, "next": None})


class Descriptions(Route):
    permission_classes = [AllowAny]
    scope = Scope.READ

    @extend_schema(request=RulesChoice, responses=RulesInWords)
    def post(self, request: Request) -> Response:
        """Any rules, such as a table's, in full and in words. It stores nothing."""
        return Response(_in_words(self.body(RulesChoice)["rules"]))


class RulesToSave(RulesChoice):
    name = serializers.CharField(max_length=NAME_LENGTH)


class OwnRules(DescribedRulesShape):
    """Rules saved by name. Send `rules` as they are to open a table or a score pad."""

    id = serializers.IntegerField()
    name = serializers.CharField()


def _present(own: SavedRules) -> dict[str, Any]:
    return {"id": own.pk, "name": own.name, **described(own.rules)}


class SavedRulesList(Route):
    @extend_schema(parameters=[CURSOR], responses=list_of(OwnRules))
    def get(self, request: Request) -> Response:
        """Your saved rules, by name."""
        return paginate(request, self.user.saved_rules.all(), ["folded_name"]).response(_present)

    @extend_schema(request=RulesToSave, responses={200: OwnRules, 201: OwnRules})
    def post(self, request: Request) -> Response:
        """Saves rules by name. It replaces those of the same name, in any case, with a 200."""
        own, is_new = saved.save(self.user, **self.body(RulesToSave))
        return Response(_present(own), 201 if is_new else 200)


class OneSavedRules(Route):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Deletes saved rules. Games that use them keep their own copy."""
        if not saved.forget(self.user, id):
            raise NotFound
        return Response(status=204)
