"""The scorer, the presets and a person's saved rules."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import PublicRoute, Route
from accounts.models import Scope
from chinchon_site.core.paging import CURSOR, list_of, paginate
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import NotFound
from games.api.rule_serializers import RulesChoice, ShowdownSerializer, described
from games.engine.rules import PRESETS, Rules
from games.engine.showdown import score_showdown
from games.house_rules import saved
from games.house_rules.models import SavedRules
from games.house_rules.scorer import explained
from games.house_rules.serializers import HandsToScore, OwnRules, Preset, RulesInWords, RulesToSave
from games.play import rule_wording

SCORING = Rate("showdowns", 600, 60)


class Showdowns(PublicRoute):
    rates = {"POST": SCORING}
    scope = Scope.READ

    @extend_schema(request=HandsToScore, responses=ShowdownSerializer)
    def post(self, request: Request) -> Response:
        """Scores a showdown under any rules. It stores nothing and needs no account."""
        body = self.body(HandsToScore)
        rules, hands = body["rules"], body["hands"]
        labels = [_("Hand %(number)d") % {"number": seat + 1} for seat in range(len(hands))]
        with explained(rules, hands, labels, "hands"):
            return Response(score_showdown(rules, hands, body.get("totals")).to_dict())


def _in_words(rules: Rules) -> dict[str, Any]:
    return {"title": rule_wording.title(rules), **described(rules)}


class Presets(PublicRoute):
    @extend_schema(responses=list_of(Preset))
    def get(self, request: Request) -> Response:
        """The presets, each with its rules in full and in words."""
        presets = [{"preset": name, **_in_words(rules)} for name, rules in PRESETS.items()]
        return Response({"results": presets, "next": None})


class Descriptions(PublicRoute):
    rates = {"POST": Rate("rule-descriptions", 600, 60)}
    scope = Scope.READ

    @extend_schema(request=RulesChoice, responses=RulesInWords)
    def post(self, request: Request) -> Response:
        """Any rules, such as a table's, in full and in words. It stores nothing."""
        return Response(_in_words(self.body(RulesChoice)["rules"]))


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
