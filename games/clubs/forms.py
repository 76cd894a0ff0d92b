from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from chinchon_site.core.text import one_line
from games.clubs.models import NAME_LENGTH, Club, Member
from games.engine.standings import SEAT_COUNTS
from games.house_rules.forms import RulesForm
from games.models import HOUR, USUAL_AT_ONCE
from games.pages.at_once import at_once_field
from games.pages.forms import TableForm, turn_field

CLUB_RULES = _("The club's rules")


class NewClubForm(forms.Form):
    name = forms.CharField(
        label=_("The club's name"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"placeholder": _("The Thursday club")}),
    )

    def clean_name(self) -> str:
        if name := one_line(self.cleaned_data["name"]):
            return name
        raise forms.ValidationError(self.fields["name"].error_messages["required"])


class SettingsForm(NewClubForm):
    private = forms.BooleanField(
        label=_("Only those with the invitation can see it and join"), required=False
    )
    seats = forms.TypedChoiceField(
        label=_("Players"), choices={count: count for count in SEAT_COUNTS}, coerce=int
    )
    turn_seconds = turn_field()
    at_once = at_once_field()

    def __init__(self, data: Mapping[str, Any] | None, member: Member) -> None:
        club = member.club
        super().__init__(data, initial={name: getattr(club, name) for name in self.base_fields})
        self.initial["at_once"] = usual_at_once(club)
        self.fields["private"].disabled = not member.owns
        self.picker = RulesForm(data, user=member.user, rules=club.rules, called=CLUB_RULES)

    def clean(self) -> None:
        self.picker.check_within(self)
        if self.cleaned_data.get("turn_seconds", HOUR) < HOUR:
            self.cleaned_data["at_once"] = None


class ClubTableForm(TableForm):
    company = forms.ChoiceField(
        choices={"friends": "friends"}, initial="friends", widget=forms.HiddenInput
    )

    def __init__(self, data: Mapping[str, Any] | None, member: Member) -> None:
        club = member.club
        initial = {"seats": club.seats, "turn_seconds": club.turn_seconds}
        super().__init__(data, member.user, initial=initial | {"at_once": usual_at_once(club)})
        self.fields["rated"].label = _("Count it in the site's rankings too")
        self.picker = RulesForm(data, user=self.picker.user, rules=club.rules, called=CLUB_RULES)


def usual_at_once(club: Club) -> int | None:
    """A live club stores no `at_once`, so its forms offer the site's usual for slow turns."""
    return USUAL_AT_ONCE if club.turn_seconds < HOUR else club.at_once
