from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.clubs.forms import CLUB_RULES
from games.contests import opening
from games.engine.rules import Rules
from games.house_rules.fields import RuleNumber
from games.house_rules.forms import RulesForm
from games.models import DAY, HOUR
from games.play import durations

HANDS = (1, 3, 5, 7, 10)
LASTS = (4 * HOUR, DAY, 3 * DAY, 7 * DAY)


class ContestRulesForm(RulesForm):
    """Leaves out the rules that end a game early, and `hands`, which ContestForm asks for."""

    left_out = ("limit", "hands", "win_at", "reentries")

    def __init__(self, data: Mapping[str, Any] | None, user: User | None, rules: Rules) -> None:
        super().__init__(data, user=user, rules=rules, called=CLUB_RULES)
        cast(RuleNumber, self.fields["chinchon"]).require_a_number()

    def fitted(self, rules: Rules) -> Rules:
        rules = super().fitted(rules)
        return replace(rules, chinchon=opening.contest_rules(rules).chinchon)

    def preset_summaries(self) -> dict[str, str]:
        return {
            "tradicional": gettext("40 cards, and no wild cards."),
            "as_de_oros": super().preset_summaries()["as_de_oros"],
            "rioplatense": gettext("48 cards, and two jokers."),
        }


class ContestForm(forms.Form):
    """Every field may be left out, so that one button opens a duel or a club's contest."""

    hands = forms.TypedChoiceField(
        label=_("Number of hands"),
        choices={count: count for count in HANDS},
        coerce=int,
        required=False,
        initial=opening.HANDS,
    )
    closes_in = forms.TypedChoiceField(
        label=_("Open for"),
        choices=lambda: [(seconds, durations.exact(seconds)) for seconds in LASTS],
        coerce=int,
        required=False,
        initial=opening.USUAL,
    )

    def __init__(self, data: Mapping[str, Any] | None, user: User | None, rules: Rules) -> None:
        super().__init__(data)
        member = user if user and not user.is_guest else None
        self.picker = ContestRulesForm(data, member, rules)

    def clean(self) -> None:
        self.picker.check_within(self)

    @property
    def terms(self) -> tuple[Rules, int]:
        """The rules, and the seconds until it closes."""
        rules = replace(self.picker.rules, hands=self.cleaned_data["hands"] or opening.HANDS)
        return rules, self.cleaned_data["closes_in"] or opening.USUAL
