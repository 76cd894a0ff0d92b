"""The forms in which an organiser types names, checks how they were read, and corrects them."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from chinchon_site.core.text import one_line
from games.tournaments import roll
from games.tournaments.entering import MOST_ENTRANTS
from games.tournaments.names import LONGEST_LIST, Reading

SPARE_BOXES = 2
# The letters that fit on one line of a phone's box.
ONE_LINE = 26
SAMPLES, LONGEST_SAMPLE = 3, 60
AS_A_NAME = {"autocapitalize": "words", "spellcheck": "false", "autocomplete": "off"}


class NamesField(forms.CharField):
    def __init__(self, *, required: bool) -> None:
        super().__init__(
            label=_("Names of the players"),
            help_text=_("Type them one a line, or paste a list. You will check them next."),
            max_length=LONGEST_LIST,
            required=required,
            widget=forms.Textarea({"rows": 6, **AS_A_NAME}),
        )


class NameField(forms.CharField):
    def __init__(self, initial: str = "", **options: Any) -> None:
        is_long = len(initial) > ONE_LINE
        widget = forms.Textarea({"rows": 2, **AS_A_NAME}) if is_long else forms.TextInput(AS_A_NAME)
        super().__init__(widget=widget, initial=initial, **options)

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class NamesForm(forms.Form):
    names = NamesField(required=True)


class RenameForm(forms.Form):
    name = NameField(label=_("Name"))


class ReviewForm(forms.Form):
    """A text box for each parsed name. The previous form's data goes along in hidden inputs.

    It is valid only once the organiser has seen the names of the columns that are now chosen.
    """

    prefix = "review"
    use_required_attribute = False

    def __init__(self, posted: QueryDict, taken: Iterable[str] = ()) -> None:
        self.taken = taken
        self.carried = [
            (name, posted[name])
            for name in posted
            if not name.startswith("review-") and name != "csrfmiddlewaretoken"
        ]
        columns = [
            int(at) for at in posted.getlist("review-column") if at.isdecimal() and len(at) < 6
        ]
        self.apart = "review-apart" in posted
        self.reading = Reading(posted.get("names", ""), columns, self.apart)
        self.read_as = f"{self.reading.chosen} {self.apart}"
        seen = posted.get("review-read_as") == self.read_as
        self.is_confirmed = seen and "review-again" not in posted
        super().__init__(posted if seen else None)
        names = self.reading.names[: MOST_ENTRANTS + 1]
        for number, name in enumerate([*names, *[""] * SPARE_BOXES], 1):
            self.fields[str(number)] = NameField(label=str(number), initial=name, required=False)
        if not seen:  # Binding it to the parsed names shows their errors on the first view.
            self.data = {field.html_name: field.initial for field in self}
            self.is_bound = True

    def clean(self) -> None:
        boxes = list(self.cleaned_data)
        self.names = [*filter(None, self.cleaned_data.values())]
        for at, fault in roll.faults(list(self.cleaned_data.values()), self.taken).items():
            self.add_error(boxes[at], fault)
        if max(len(self.names), len(self.reading.names)) > MOST_ENTRANTS:
            too_many = _("This tournament takes %(count)d players at most.")
            self.add_error(None, too_many % {"count": MOST_ENTRANTS})
        elif not self.names:
            self.add_error(None, _("Write the players' names, one a line."))

    def columns(self) -> list[dict[str, Any]]:
        """The columns to choose among. Empty if there is only one."""
        reading = self.reading
        if reading.is_a_list or len(reading.columns) < 2:
            return []
        return [
            {
                "number": at,
                "heading": dict(enumerate(reading.heading)).get(at, ""),
                "sample": Truncator(
                    " · ".join([row[at] for row in reading.cells if at in row][:SAMPLES])
                ).chars(LONGEST_SAMPLE),
                "chosen": at in reading.chosen,
            }
            for at in reading.columns
        ]
