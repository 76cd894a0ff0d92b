from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.clocks import durations
from games.contests import opening
from games.engine.rules import Rules
from games.house_rules.forms import RulesForm
from games.models import DAY, HOUR

HANDS = (1, 3, 5, 7, 10)
LASTS = (4 * HOUR, DAY, 3 * DAY, 7 * DAY)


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
        self.picker = RulesForm(data, user=member, rules=replace(rules, hands=None))
        del self.picker.options["corta"]  # It sets only the hands, which are asked for above it.

    def clean(self) -> None:
        self.picker.check_within(self)

    @property
    def terms(self) -> tuple[Rules, int]:
        """The rules, and the seconds until it closes."""
        picked = any(name.startswith(f"{self.picker.prefix}-") for name in self.data)
        rules = self.picker.rules if picked else self.picker.first_rules
        rules = replace(rules, hands=self.cleaned_data["hands"] or opening.HANDS)
        return rules, self.cleaned_data["closes_in"] or opening.USUAL
