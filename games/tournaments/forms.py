"""The forms that create a tournament and enter a table's places."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from chinchon_site.core.text import one_line
from games.clubs.forms import CLUB_RULES, usual_at_once
from games.clubs.models import Club
from games.engine.rules import PRESETS, TRADITIONAL
from games.engine.standings import SEAT_COUNTS
from games.house_rules.forms import RulesForm
from games.lobby.terms import Terms
from games.models import USUAL_AT_ONCE
from games.pages.at_once import as_chosen
from games.pages.forms import TableForm
from games.tournaments.entering import MOST_ENTRANTS
from games.tournaments.formats.fixtures import KNOCKOUT, LEAGUE, SWISS
from games.tournaments.models import FORMATS, NAME_LENGTH, Entrant, Pairing
from games.tournaments.names import Reading
from games.tournaments.organising import MOST_ROUNDS, Plan, is_private
from games.tournaments.roll_forms import NamesField

USUAL_PLAYERS = 8
USUAL_TURN = 30
ABSENT = "absent"
HOW_IT_GOES = {
    KNOCKOUT: _("The better half of each table goes on, up to a final."),
    SWISS: _("Nobody is knocked out. Each round you meet those on similar points."),
    LEAGUE: _("Everyone meets everyone once, two at a table."),
}


class TournamentForm(forms.Form):
    """A choice that the page hides, such as the clock of real tables, is ignored."""

    use_required_attribute = False
    plan: Plan

    name = forms.CharField(
        label=_("Name of the tournament"), max_length=NAME_LENGTH, required=False
    )
    where = forms.ChoiceField(
        label=_("Where is it played?"),
        choices={"online": _("On this site"), "room": _("With real cards")},
        initial="online",
    )
    format = forms.ChoiceField(label=_("Format"), choices=FORMATS, initial=KNOCKOUT)
    seats = forms.TypedChoiceField(
        label=_("Players at each table"), choices={n: n for n in SEAT_COUNTS}, coerce=int, initial=2
    )
    rounds = forms.TypedChoiceField(
        label=_("Rounds"),
        choices={"": _("As many as it takes")} | {str(n): n for n in range(1, MOST_ROUNDS + 1)},
        coerce=int,
        empty_value=None,
        required=False,
    )
    players = forms.IntegerField(
        label=_("How many players do you expect?"),
        help_text=_("Only to work out how long it will take."),
        min_value=2,
        max_value=MOST_ENTRANTS,
        initial=USUAL_PLAYERS,
        required=False,
    )
    names = NamesField(required=False)
    audience = forms.ChoiceField(
        label=_("Who can enter?"),
        choices={"link": _("Whoever has the link"), "all": _("Anyone")},
        initial="link",
        required=False,
    )
    starts_at = forms.DateTimeField(
        label=_("When does it start?"),
        help_text=_("Leave it empty to start it yourself."),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )
    allow_vacation = forms.BooleanField(label=_("Vacations stop the clocks"), required=False)

    def __init__(
        self, data: Mapping[str, Any] | None, user: User, club: Club | None, **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.club = club
        as_at_a_table = TableForm(None, None).fields
        for name in ("turn_seconds", "at_once", "on_timeout", "allow_orders", "rated"):
            self.fields[name] = as_at_a_table[name]
        self.fields["turn_seconds"].initial = club.turn_seconds if club else USUAL_TURN
        self.fields["at_once"].initial = usual_at_once(club) if club else USUAL_AT_ONCE
        house_rules = club and club.rules != TRADITIONAL
        rules = club.rules if club and house_rules else PRESETS["corta"]
        self.picker = RulesForm(data, user=user, rules=rules, called=CLUB_RULES)

    def formats(self) -> list[tuple[str, str, str]]:
        return [(key, str(name), str(HOW_IT_GOES[key])) for key, name in FORMATS.items()]

    @property
    def has_names(self) -> bool:
        return self.plan.in_person and bool(self.cleaned_data["names"])

    @property
    def expected_players(self) -> int:
        if self.has_names:
            return min(max(2, len(Reading(self.cleaned_data["names"]).names)), MOST_ENTRANTS)
        return self.cleaned_data.get("players") or USUAL_PLAYERS

    def clean(self) -> None:
        self.picker.check_within(self)
        if self.errors:
            return
        self.plan = self._plan(self.cleaned_data)
        if not self.plan.name:
            self.add_error("name", _("Give the tournament a name."))

    def _plan(self, chosen: dict[str, Any]) -> Plan:
        in_person, kind = chosen["where"] == "room", chosen["format"]
        open_to_all = chosen["audience"] == "all" and not in_person
        terms = Terms(
            seats=2 if kind == LEAGUE else chosen["seats"],
            rules=self.picker.rules,
            rated=chosen["rated"] and not in_person,
            private=is_private(not open_to_all, self.club, in_person),
            **{name: chosen[name] for name in ("turn_seconds", "on_timeout", "allow_orders")},
        )
        return Plan(
            kind,
            as_chosen(terms, None if in_person else chosen["at_once"]),
            name=one_line(chosen["name"]),
            rounds=chosen["rounds"] if kind == SWISS else None,
            starts_at=None if in_person else chosen["starts_at"],
            in_person=in_person,
            allow_vacation=chosen["allow_vacation"],
        )


class PlacesForm(forms.Form):
    use_required_attribute = False

    def __init__(
        self, data: Mapping[str, Any] | None, pairing: Pairing, entrants: Mapping[int, Entrant]
    ) -> None:
        super().__init__(data)
        count = len(pairing.players)
        choices = {str(place): str(place) for place in range(1, count + 1)}
        for player, place in zip(pairing.players, pairing.places or [None] * count, strict=True):
            absent = player in pairing.absent if place else entrants[player].withdrawn
            self.fields[f"place_{player}"] = forms.ChoiceField(
                label=entrants[player].display_name,
                choices=choices | {ABSENT: str(_("Absent"))},
                initial=ABSENT if absent else place,
                error_messages={"required": _("Choose a place.")},
            )

    @property
    def places(self) -> list[int | None]:
        return [None if text == ABSENT else int(text) for text in self.cleaned_data.values()]
