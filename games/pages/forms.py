"""The form that opens a table."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from accounts.screening.check import Screen
from chinchon_site.core.refusals import Invalid, Refused
from chinchon_site.core.text import one_line
from games.engine.rules import PRESETS
from games.engine.standings import SEAT_COUNTS
from games.house_rules.forms import RulesForm
from games.lobby.terms import Terms, check_start
from games.models import DAY, HOUR, LONGEST_TITLE, LONGEST_TURN, SHORTEST_TURN, OnTimeout
from games.pages.at_once import as_chosen, at_once_field, choices, rules_at_once
from games.play import durations
from games.play.view import BOT_NAMES

TURNS = (30, 60, 300, DAY, 3 * DAY)
USUAL_TURNS = {"live": 60, "correspondence": DAY}
# In a game with other people, each seat from the third on may go to a bot.
LATER_SEATS = {number: f"seat_{number}" for number in SEAT_COUNTS[1:]}
LEVEL_NAMES = {
    "easy": pgettext_lazy("bot level", "Easy"),
    "medium": pgettext_lazy("bot level", "Medium"),
    "hard": pgettext_lazy("bot level", "Hard"),
    "expert": pgettext_lazy("bot level", "Expert"),
}
COMPANY = {"friends": _("A friend"), "anyone": _("Anyone"), "bots": _("A bot")}
PACES = {"live": _("Now"), "correspondence": _("At my pace")}


def pace_of(turn_seconds: int) -> str:
    return "live" if turn_seconds < HOUR else "correspondence"


class TurnSelect(forms.Select):
    """Also offers the length that it is given: the API allows any, and saving must keep it."""

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        turns = set(TURNS)
        with suppress(forms.ValidationError):
            turns.add(turn_field().clean(value))
        self.choices = [(turn, durations.exact(turn)) for turn in sorted(turns)]
        return super().get_context(name, value, attrs)


def turn_field() -> forms.IntegerField:
    return forms.IntegerField(
        label=_("Time for each turn"),
        min_value=SHORTEST_TURN,
        max_value=LONGEST_TURN,
        initial=DAY,
        widget=TurnSelect,
    )


class TableForm(forms.Form):
    """A choice that the page hides, such as the clock of a game against bots, is ignored."""

    use_required_attribute = False
    terms: Terms

    company = forms.ChoiceField(label=_("Who with?"), choices=COMPANY, initial="bots")
    pace = forms.ChoiceField(label=_("How?"), choices=PACES, required=False)
    seats = forms.TypedChoiceField(
        label=_("Players"), choices={count: count for count in SEAT_COUNTS}, coerce=int, initial=2
    )
    level = forms.ChoiceField(label=_("Level of the bots"), choices=LEVEL_NAMES, initial="easy")
    turn_seconds = turn_field()
    at_once = at_once_field()
    rated = forms.BooleanField(label=_("Count it in the rankings"), required=False)
    on_timeout = forms.ChoiceField(
        label=_("When someone's time runs out"),
        choices={
            OnTimeout.AUTOPLAY.value: _("The turn is played for them"),
            OnTimeout.FORFEIT.value: _("They lose the game"),
        },
        initial=OnTimeout.AUTOPLAY.value,
    )
    allow_orders = forms.BooleanField(
        label=_("Allow “Play on for me”"),
        help_text=_("A player can have their next turns played for them. It shortens slow games."),
        required=False,
        initial=True,
    )
    title = forms.CharField(
        label=_("Title"),
        max_length=LONGEST_TITLE,
        required=False,
        widget=forms.TextInput({"placeholder": _("Friday's game")}),
    )
    starts_at = forms.DateTimeField(
        label=_("Starting time"),
        help_text=_("Players take their seats beforehand."),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
        error_messages={"invalid": _("Give both the day and the time.")},
    )

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        user: User | None,
        query: QueryDict | None = None,
        **options: Any,
    ) -> None:
        """The page's `query` may name the rules to start from."""
        super().__init__(data, **options)
        self.user = user
        self.initial["pace"] = pace_of(self.initial.get("turn_seconds", DAY))
        for number, name in LATER_SEATS.items():
            self.fields[name] = forms.ChoiceField(
                label=_("Seat %(number)d") % {"number": number},
                choices=[("", _("A person")), *BOT_NAMES.items()],
                required=False,
            )
        member = user if user and not user.is_guest else None
        self.picker = RulesForm(data, user=member, query=query)
        if rules_at_once(self.picker.first_rules) != self.picker.first_rules:
            self.initial["at_once"] = None  # Those rules say how long the game is.

    def lengths(self, usual: Terms) -> list[dict[str, str]]:
        """The choices of `at_once`, under the posted terms if they are valid."""
        terms = replace(self.terms, rules=self.picker.rules) if hasattr(self, "terms") else usual
        return choices(terms, terms.at_once)

    def later_seats(self) -> list[tuple[str, forms.BoundField]]:
        """Each with the conditions under which the page shows it."""
        return [(f"people one-by-one {number}", self[name]) for number, name in LATER_SEATS.items()]

    @property
    def has_folded_choices(self) -> bool:
        return bool(self.errors) or self.picker.first_rules not in PRESETS.values()

    def clean_starts_at(self) -> datetime | None:
        starts_at: datetime | None = self.cleaned_data["starts_at"]
        if self.cleaned_data.get("company") == "bots":
            return None
        try:
            check_start(starts_at)
        except Invalid as invalid:
            raise forms.ValidationError(invalid.errors["starts_at"]) from None
        return starts_at

    def clean(self) -> None:
        self.picker.check_within(self)
        if self.errors:
            return
        pace = self.cleaned_data["pace"]
        if pace and pace != pace_of(self.cleaned_data["turn_seconds"]):
            # Without JavaScript, choosing a pace does not update the collapsed time field.
            self.cleaned_data["turn_seconds"] = USUAL_TURNS[pace]
        at_once = None if self.cleaned_data["company"] == "bots" else self.cleaned_data["at_once"]
        self.terms = as_chosen(self._terms(**self.cleaned_data), at_once)
        try:
            self.terms.check()
        except Invalid as invalid:
            for term, faults in invalid.errors.items():
                self.add_error("at_once" if term == "bots" else term, forms.ValidationError(faults))
        if not self.terms.private and (faults := Screen(self.user).faults(self.terms.title)):
            self.add_error("title", forms.ValidationError(faults))
        if self.terms.rated and (self.user is None or self.user.is_guest):
            self.add_error("rated", Refused("account_needed").detail)

    def _terms(self, company: str, seats: int, **chosen: Any) -> Terms:
        against_bots = company == "bots"
        last_seats = [chosen[name] for number, name in LATER_SEATS.items() if number <= seats]
        bots = [chosen["level"]] * (seats - 1) if against_bots else filter(None, last_seats)
        return Terms(
            seats=seats,
            rules=self.picker.rules,
            turn_seconds=chosen["turn_seconds"],
            on_timeout=chosen["on_timeout"],
            allow_orders=chosen["allow_orders"],
            rated=chosen["rated"] and not against_bots,
            title="" if against_bots else one_line(chosen["title"]),
            starts_at=chosen["starts_at"],
            private=company != "anyone",
            bots=tuple(bots),
        )
