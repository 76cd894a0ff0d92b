from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.engine.rules import MOST_SEATS_WITH_ONE_DECK
from games.engine.standings import MOST_SEATS
from games.scorepad.models import Pad
from games.scorepad.pads import NAME_LENGTH

PLACES = range(MOST_SEATS)
Row = tuple[int, forms.BoundField, bool]  # its place, its name, and whether it deals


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

    def rows(self) -> list[Row]:
        dealer = str(self["dealer"].value())
        return [(place, self[f"name{place}"], str(place) == dealer) for place in PLACES]

    def first_rows(self) -> list[Row]:
        return self.rows()[:MOST_SEATS_WITH_ONE_DECK]

    def later_rows(self) -> list[Row]:
        """The page collapses these rows until they are used."""
        return self.rows()[MOST_SEATS_WITH_ONE_DECK:]

    def uses_later_rows(self) -> bool:
        return any(field.value() or deals for _place, field, deals in self.later_rows())

    def clean(self) -> None:
        if self.errors:
            return
        taken = [place for place in PLACES if self.cleaned_data[f"name{place}"]]
        dealer = self.cleaned_data["dealer"]
        self.names = [self.cleaned_data[f"name{place}"] for place in taken]
        # The deal skips an empty place, as it skips a player who is out.
        self.first_dealer = next((seat for seat, place in enumerate(taken) if place >= dealer), 0)
