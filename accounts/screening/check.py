"""The one check of all the text that a stranger can meet. Call it only on text that is new."""

import re
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from django.contrib.auth.models import AbstractUser
from django.utils.translation import gettext as _

from accounts.screening import spelling
from accounts.screening.links import has_link
from accounts.screening.models import Word
from accounts.screening.staff import poses_as_staff
from chinchon_site.core.refusals import Invalid


class Lists(NamedTuple):
    refused: re.Pattern[str]
    harmless: re.Pattern[str]


class Screen:
    """It reads the operator's words once, however many texts it checks."""

    def __init__(self, author: AbstractUser | None = None, *, names: bool = False) -> None:
        """With `names`, the texts are players' names, and not the titles of things."""
        self.author, self.names = author, names

    def faults(self, text: str) -> list[str]:
        """Why it is refused, in the reader's language. Empty if it passes."""
        if not text:
            return []
        if offences := self.offences(text):
            return offences
        poses = any(poses_as_staff(reading, self.names) for reading in self._readings(text))
        if poses and not self._author_is_staff():
            return [_("This could be taken for the site's staff. Choose other words.")]
        return []

    def offences(self, text: str) -> list[str]:
        """What not even the staff may write."""
        if has_link(text):
            return [_("Anyone can read this, so it cannot hold a link or a web address.")]
        for reading in self._readings(text):
            for word in self._lists.refused.findall(reading):
                # A number, or an initial and a year, is no word, whatever its digits look like.
                if sum(map(str.isalpha, word)) > 1:
                    fault = _("Anyone can read this, so it cannot hold “%(word)s”.")
                    return [fault % {"word": word.replace(spelling.I_OR_L, "i")}]
        return []

    def require(self, field: str, text: str) -> None:
        if faults := self.faults(text):
            raise Invalid({field: faults})

    def _readings(self, text: str) -> list[str]:
        """The ways to read `text`, with each allowed word masked so that it matches no insult."""
        readings = dict.fromkeys(spelling.readings(text))
        return [self._lists.harmless.sub("word", reading) for reading in readings]

    def _author_is_staff(self) -> bool:
        author = self.author
        return author is not None and (author.is_staff or author.has_perm("accounts.change_report"))

    @cached_property
    def _lists(self) -> Lists:
        return _compiled(tuple(Word.objects.order_by("pk").values_list("text", "allowed")))


@lru_cache(maxsize=1)
def _compiled(added: tuple[tuple[str, bool], ...]) -> Lists:
    refused = _listed("insults.txt") + [text for text, allowed in added if not allowed]
    harmless = _listed("harmless.txt") + [text for text, allowed in added if allowed]
    return Lists(spelling.pattern(refused), spelling.exact_pattern(harmless))


def _listed(name: str) -> list[str]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [word for line in lines if line and line[0] != "#" for word in line.split(", ")]
