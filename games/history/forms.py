"""The filters of a player's history, for the page and the API alike."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.names import search_key
from games.engine.rules import PRESETS
from games.history.dates import Period, read_period
from games.play import rule_wording

HOUSE_RULES = "house"
END_JUST_AHEAD = timedelta(days=31)
RESULTS = {
    "won": pgettext_lazy("a game", "Won"),
    "lost": pgettext_lazy("a game", "Lost"),
    "cancelled": pgettext_lazy("a game", "Cancelled"),
    "contest": pgettext_lazy("a game", "Contest"),
}


class Choice(forms.ChoiceField):
    def to_python(self, value: Any) -> str:
        return "_".join(search_key(value or "").split())


class PeriodField(forms.CharField):
    widget = forms.TextInput({"type": "date"})

    def clean(self, value: Any) -> Period | None:
        if not (text := super().clean(value)):
            return None
        try:
            return read_period(text, timezone.localdate())
        except ValueError:
            fault = _("“%(text)s” is not a date. Write the day first, like 25/12/2026.")
            raise forms.ValidationError(fault % {"text": text}) from None


def _rule_choices() -> list[tuple[str, Any]]:
    presets = [(name, capfirst(rule_wording.title(rules))) for name, rules in PRESETS.items()]
    house = capfirst(pgettext_lazy("rules", "house rules"))
    return [("", pgettext_lazy("games", "All")), *presets, (HOUSE_RULES, house)]


class HistoryFilter(forms.Form):
    opponent = forms.CharField(
        label=_("Opponent"),
        required=False,
        max_length=150,
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
    )
    result = Choice(
        label=_("Result"),
        required=False,
        choices=[("", pgettext_lazy("games", "All")), *RESULTS.items()],
    )
    rules = Choice(label=_("Rules"), required=False, choices=_rule_choices)
    since = PeriodField(label=pgettext_lazy("a date", "From"), required=False, max_length=60)
    until = PeriodField(label=pgettext_lazy("a date", "To"), required=False, max_length=60)

    def clean(self) -> None:
        self._check_range()
        # A link may say "2026" or "ayer", but a browser's date field can show only an ISO day.
        self.data = dict(self.data.items())
        if since := self.cleaned_data.get("since"):
            self.data["since"] = since.first.isoformat()
        if until := self.cleaned_data.get("until"):
            self.data["until"] = until.last.isoformat()

    def _check_range(self) -> None:
        """An end with no year may be a day still to come, as in a range from 1/12 to 15/1."""
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if not until or (since and since.first <= until.last):
            return
        with suppress(ValueError):
            typed, today = self["until"].data, timezone.localdate()
            coming = read_period(typed, today, ahead=True)
            if since or coming.first <= today + END_JUST_AHEAD:
                until = self.cleaned_data["until"] = coming
        if since and until.last < since.first:
            self.add_error("until", _("The end date is before the start date."))
