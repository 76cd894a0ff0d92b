from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from chinchon_site.core.refusals import Invalid
from games.lobby.seating import may_be_rated
from games.pages.forms import TableForm
from games.social.rivals import rival_named

AUDIENCES = {
    "anyone": pgettext_lazy("table", "Public"),
    "friends": pgettext_lazy("table", "Private"),
}


class NewGameForm(TableForm):
    friend = forms.CharField(max_length=150, required=False)
    friendly = forms.BooleanField(
        label=_("Always a friendly"),
        help_text=_("Otherwise it is rated if you both have accounts."),
        required=False,
    )

    def clean_friend(self) -> User | None:
        """None for a link to send."""
        name = self.cleaned_data["friend"]
        if not (name and self.user and self.cleaned_data.get("company") == "friends"):
            return None
        return _rival(self.user, f"@{name}")

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        terms = self.terms
        with_a_stranger = terms.seats == 2 and not terms.private
        willing = self.user and not self.cleaned_data["friendly"] and may_be_rated(self.user.pk)
        if with_a_stranger and willing and terms.can_be_rated and not terms.rated:
            self.terms = replace(terms, rated_if_possible=True)


class ChallengeForm(TableForm):
    player = forms.CharField(
        label=_("Player's name"),
        max_length=150,
        error_messages={"required": _("Write the name of the player to invite.")},
        widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off"}),
    )
    company = forms.ChoiceField(label=_("Kind of game"), choices=AUDIENCES, initial="anyone")

    def __init__(self, data: Mapping[str, Any] | None, user: User, **options: Any) -> None:
        super().__init__(data, user, **options)
        self.challenger = user
        self.fields["level"].required = False  # Only for a game with no other person.

    def clean_player(self) -> User:
        return _rival(self.challenger, self.cleaned_data["player"])


def _rival(user: User, typed: str) -> User:
    try:
        return rival_named(user, typed)
    except Invalid as invalid:
        raise forms.ValidationError(invalid.errors["username"]) from None
