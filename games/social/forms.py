from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from chinchon_site.core.refusals import Invalid
from games.pages.forms import TableForm
from games.social.rivals import rival_named

AUDIENCES = {
    "anyone": pgettext_lazy("table", "Public"),
    "friends": pgettext_lazy("table", "Private"),
}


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
        try:
            return rival_named(self.challenger, self.cleaned_data["player"])
        except Invalid as invalid:
            raise forms.ValidationError(invalid.errors["username"]) from None
