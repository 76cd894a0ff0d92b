"""Reads a list of names as people type or paste it, and says what it is unsure of."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from functools import partial
from itertools import chain

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.names import search_key
from chinchon_site.core.text import one_line

Row = list[str]
LONGEST_NAME = 40
LONGEST_LIST = 20_000
LINES_FOR_A_HEADING = 6
NAME_WORD = "nombres?|jugador(?:es|as?)?|participantes?|names?|players?"
OTHER_WORD = "apellidos?|surname|completo|first|full|del|and|y|a"
NAME_HEADING = re.compile(rf"(?=.*\b(?:{NAME_WORD})\b)\W*(?:(?:{NAME_WORD}|{OTHER_WORD})\b\W*)+")
SURNAME_HEADING = re.compile("apellido|surname|last name")
# An e-mail address, or a phone's or an identity card's number.
CONTACT = re.compile(r"[^\s@]{1,64}@[^\s@]{1,64}\.\w+|\w?\d(?:[ .-]?\d){6,}\w?")
NUMBER = r"(?:#|n\.?[º°] ?)?\(?\d{1,3}"
BULLET = r"[-\u2013\u2014*•·>+\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]"
MARKER = re.compile(rf"^(?:{NUMBER} ?[-.)º°ª:\u20e3\ufe0f]+|[a-z]\)|{BULLET}+)[- ]*", re.I)
BARE_NUMBER = re.compile(rf"^{NUMBER} ", re.I)
NUMBER_WITHIN = re.compile(r" \d{1,3}[-.)º]+ ?[^\W\d]")
NOTE = re.compile(r":|=$|^total(es)?\b|^`", re.I)
AND = re.compile(" (y|e|and) ")
# A separator within brackets, or within a nickname's quotes, separates nothing.
ASIDE = re.compile(r'\([^()\n]*\)|(?<=\w) "\w[^"\n]*"')
ESCAPE = "\x1b"
# Chat apps put these round a list's numbers, and round names.
UNSEEN = dict.fromkeys(map(ord, f"\ufeff\u200b\u200e\u200f\u2060{ESCAPE}"))


class Reading:
    """Each line is one person, named by its `chosen` columns. With `apart`, each cell is one.

    >>> Reading("Nº;Apellidos;Nombre\\n1;Gil;Rosa").names, Reading("1. Ana, 2. Luis").names
    (['Rosa Gil'], ['Ana', 'Luis'])
    """

    def __init__(self, text: str, chosen: Collection[int] = (), apart: bool = False) -> None:
        text = "\n".join(text.translate(UNSEEN).splitlines())
        unquoted = re.sub(r'"[^"\n]*"', "", ASIDE.sub("", text))
        self.separator = max(
            "\t;,", key=lambda sign: sum(sign in one for one in unquoted.split("\n"))
        )
        rows = [row for row in _rows(text, self.separator) if any(map(_has_letters, row))]
        top = enumerate(rows[:-1][:LINES_FOR_A_HEADING])
        start = next((at + 1 for at, row in top if _is_heading(row, at)), 0)
        self.left_out, self.rows = [*map(_line, rows[:start])], rows[start:]
        self.heading = rows[start - 1] if start and sum(map(bool, rows[start - 1])) > 1 else []
        self.is_a_list = len(self.rows) == 1 and not (self.heading or CONTACT.search(text))

        # For each row, by column, the cells that could be part of a name.
        self.cells = [{at: c for at, c in enumerate(row) if _is_name(c)} for row in self.rows]
        self.columns = sorted(set(chain(*self.cells)))
        self.given, surnames = _named_columns(self.heading)
        chosen = set(chosen or [*self.given[:1], *surnames] or self.columns)
        self.chosen = sorted(
            chosen, key=lambda at: (surnames.index(at) if at in surnames else -1, at)
        )

        people = [[row[at] for at in self.chosen if at in row] for row in self.cells]
        glue = ", " if self.separator == "," and ", " in unquoted and not self.heading else " "
        self.typed = [
            *filter(None, chain(*people) if apart or self.is_a_list else map(glue.join, people))
        ]
        marker = BARE_NUMBER if all(map(BARE_NUMBER.match, self.typed)) else MARKER
        self.names = [marker.sub("", one_line(one)).strip(" *_") for one in self.typed]

    def doubts(self) -> list[str]:
        """A question for each kind of thing that could as well be read in another way."""
        questions = {
            _("Is “%(text)s” a player, or a title or a note?"): self._maybe_titles(),
            _("Is “%(text)s” one player, or more?"): self._maybe_several(),
            _("Which parts of “%(text)s” are the name, and of how many players?"): self._unclear(),
        }
        return [
            question % {"text": Truncator(text).chars(LONGEST_NAME + 10)}
            for question, texts in questions.items()
            if (text := next(texts, ""))
        ]

    def _maybe_titles(self) -> Iterator[str]:
        yield from self.left_out[:-1]
        marked = [bool(MARKER.match(one)) for one in self.typed[:3]]
        wide = [sum(map(bool, row)) > 1 for row in self.rows[:3]]
        if [False, True, True] in (marked, wide):  # The first line is unlike the next two.
            yield from self.names[:1]
        yield from (
            n for n in self.names if NOTE.search(n) or NAME_HEADING.fullmatch(search_key(n))
        )

    def _maybe_several(self) -> Iterator[str]:
        names, by_commas = self.names, self.separator == ","
        separators = "[\n\t;]" if by_commas or self.heading else "[\n\t;,]"
        for typed, name in zip(self.typed, names, strict=True):
            if re.search(separators, ASIDE.sub("", typed)) or NUMBER_WITHIN.search(name):
                yield name
        if self.is_a_list and len(names) > 1:
            if [*filter(AND.search, names)] == names[-1:]:
                yield names[-1]
            if by_commas and len(names) == 2 and names[0].count(" ") > names[1].count(" "):
                yield ", ".join(names)  # It may be two surnames and then a name.

    def _unclear(self) -> Iterator[str]:
        if len(self.given) > 1:
            yield _line(self.heading)
        for row, cells in zip(self.rows, self.cells, strict=True):
            if self.heading:
                is_unclear = any(row[len(self.heading) :])
            else:  # In "1. García, Ana" the number says that it is one player.
                is_numbered = self.separator == "," and re.match(NUMBER, row[0]) and 0 in cells
                is_unclear = len(cells) > (2 if is_numbered else 1) and not self.is_a_list
            if is_unclear or cells.keys().isdisjoint(self.chosen):
                yield _line(row)


def _rows(text: str, separator: str) -> list[Row]:
    text = ASIDE.sub(lambda aside: aside[0].replace(separator, ESCAPE + separator), text)
    read = partial(csv.reader, delimiter=separator, escapechar=ESCAPE, skipinitialspace=True)
    try:
        rows = list(read(io.StringIO(text), strict=True))
    except csv.Error:  # The quotes are not a spreadsheet's, so they belong to the names.
        rows = list(read(io.StringIO(text), quoting=csv.QUOTE_NONE))
    return [[cell.strip() for cell in row] for row in rows]


def _is_heading(row: Row, lines_above: int) -> bool:
    """A single cell is a heading only on the first line. Further down it may be a name."""
    cells = [search_key(one_line(cell)) for cell in row if cell]
    if len(cells) == 1:
        return not lines_above and bool(NAME_HEADING.fullmatch(cells[0]))
    return any(map(NAME_HEADING.fullmatch, cells))


def _named_columns(heading: Row) -> tuple[list[int], list[int]]:
    """Returns the columns of first or full names, and the columns of surnames."""
    keys = [search_key(one_line(cell)) for cell in heading]
    given = [at for at, key in enumerate(keys) if NAME_HEADING.fullmatch(key)]
    surnames = [at for at, key in enumerate(keys) if SURNAME_HEADING.search(key)]
    surnames.sort(key=lambda at: bool(re.search("segundo|second|2", keys[at])))
    return given, [at for at in surnames if at not in given]


def _line(row: Row) -> str:
    return one_line(", ".join(filter(None, row)))


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, MARKER.sub("", cell))) or bool(CONTACT.search(cell))


def _is_name(cell: str) -> bool:
    return _has_letters(CONTACT.sub("", cell))
