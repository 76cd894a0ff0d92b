"""The one check of all the text that a stranger can meet. Call it only on text that is new."""

import re
from functools import cached_property, lru_cache
from pathlib import Path

from django.utils.translation import gettext as _

from accounts.screening import spelling
from accounts.screening.links import has_link
from accounts.screening.models import Word
from accounts.screening.staff import poses_as_staff
from chinchon_site.core.refusals import Invalid


class Screen:
    """It reads the operator's words once, however many texts it checks."""

    def __init__(self, *, staff: bool = False, names: bool = False) -> None:
        """`staff` may speak for the site. `names` are people's, and not the titles of things."""
        self.staff, self.names = staff, names

    def faults(self, text: str) -> list[str]:
        """Why it is refused, in the reader's language. Empty if it passes."""
        if not text:
            return []
        if has_link(text):
            return [_("Anyone can read this, so it cannot hold a link or a web address.")]
        refused, harmless = self._patterns
        for reading in dict.fromkeys(harmless.sub("ok", one) for one in spelling.readings(text)):
            # A number alone is no word, whatever letters its digits look like.
            if word := next((w for w in refused.findall(reading) if re.search("[a-z]", w)), ""):
                fault = _("Anyone can read this, so it cannot hold “%(word)s”.")
                return [fault % {"word": word.replace(spelling.I_OR_L, "i")}]
            if not self.staff and poses_as_staff(reading, self.names):
                return [_("This could be taken for the site's staff. Choose other words.")]
        return []

    def require(self, field: str, text: str) -> None:
        if faults := self.faults(text):
            raise Invalid({field: faults})

    @cached_property
    def _patterns(self) -> tuple[re.Pattern[str], re.Pattern[str]]:
        return _compiled(tuple(Word.objects.order_by("pk").values_list("text", "allowed")))


@lru_cache(maxsize=1)
def _compiled(added: tuple[tuple[str, bool], ...]) -> tuple[re.Pattern[str], re.Pattern[str]]:
    refused = _listed("insults.txt") + [text for text, allowed in added if not allowed]
    harmless = _listed("harmless.txt") + [text for text, allowed in added if allowed]
    return spelling.pattern(refused), spelling.exact_pattern(harmless)


def _listed(name: str) -> list[str]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [word for line in lines if line and line[0] != "#" for word in line.split(", ")]
