from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.engine.standings import MOST_SEATS
from games.scorepad.models import Pad
from games.scorepad.pads import NAME_LENGTH

PLACES = range(MOST_SEATS)


class PlayersForm(forms.Form):
    """A row for each place at the table. Empty rows are skipped, wherever they are."""

    dealer = forms.TypedChoiceField(choices=[(place, place) for place in PLACES], coerce=int)
    names: list[str]
    first_dealer: int

    def __init__(self, data: Any, like: Pad | None = None) -> None:
        names = {f"name{place}": name for place, name in enumerate(like.names if like else ())}
        super().__init__(data, initial={"dealer": like.first_dealer if like else 0, **names})
        for place in PLACES:
            label = _("Player %(number)d") % {"number": place + 1}
            hints = {"placeholder": label, "autocomplete": "off", "autocapitalize": "words"}
            self.fields[f"name{place}"] = forms.CharField(
                label=label, required=False, max_length=NAME_LENGTH, widget=forms.TextInput(hints)
            )

    def rows(self) -> list[tuple[int, forms.BoundField, bool]]:
        dealer = str(self["dealer"].value())
        return [(place, self[f"name{place}"], str(place) == dealer) for place in PLACES]

    def clean(self) -> None:
        if self.errors:
            return
        taken = [place for place in PLACES if self.cleaned_data[f"name{place}"]]
        dealer = self.cleaned_data["dealer"]
        self.names = [self.cleaned_data[f"name{place}"] for place in taken]
        # The deal skips an empty place, as it skips a player who is out.
        self.first_dealer = next((seat for seat, place in enumerate(taken) if place >= dealer), 0)
