"""Reads a list of names as people type or paste it."""

import csv
import re
from collections.abc import Iterable
from typing import NoReturn

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.names import search_key
from chinchon_site.core.refusals import Invalid
from chinchon_site.core.text import one_line

LONGEST_NAME = 40
LONGEST_LIST = 20_000
NAME_HEADING = re.compile(
    r"\W*(n[o°]\W*)?(nombres?|jugador(es)?|participantes?|(first |full )?names?|players?)"
    r"( y apellidos?| completo)?\W*"
)
SURNAME_HEADING = re.compile(r"apellido|surname|last name")
LINES_ABOVE_A_HEADING = 6
NUMBER = r"(?:#|n\.?[º°] ?)?\(?\d{1,3}"
DASH = r"\-\u2013\u2014"
# With arrows, shapes, ticks and other emoji.
BULLET = rf"[{DASH}*•·>+\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]"
MARKER = re.compile(
    rf"^(?:{NUMBER}(?:[.)º°ª:{DASH}]+|(?= ))|(?:\d\ufe0f?\u20e3)+|[a-z]\)|{BULLET}+)[ {DASH}]*",
    re.I,
)
NUMBER_WITHIN_A_LINE = re.compile(r" (?=\d{1,3}(?:[.)º]-?|-) ?[^\W\d])")
# What ends in a colon is a title, but "3: Ana" is numbered.
TITLE = re.compile(r"^(?=[^:,;]*[^\W\d])[^:,;]*:")
LABEL = re.compile(rf"{NAME_HEADING.pattern}\d*:")
AND = re.compile(r" (?:y|e|and) ")
FULL_STOP = re.compile(r"(?<=[^\W\d]{3})\.$")
AROUND = ' *_"“”«»'
# Chat apps put these round a list's numbers, and round names.
UNSEEN = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))


def read_names(text: str, taken: Iterable[str] = ()) -> list[str]:
    """One a line, or between commas or semicolons. Refuses any that is twice, or `taken`.

    >>> read_names("Jugadores:\\n1. García, Ana\\n\\n2) Luis;Eva\\nPepe, Mari Luz y Juan.")
    ['García, Ana', 'Luis', 'Eva', 'Pepe', 'Mari Luz', 'Juan']
    """
    lines = text.translate(UNSEEN).strip("\r\n").splitlines()
    names = [name for each in _people(lines) if _has_name(name := _tidied(each))]
    if not names:
        _refuse(_("Write the players' names, one a line."))
    if long := next((name for name in names if len(name) > LONGEST_NAME), None):
        fault = _("“%(name)s” has over %(most)d letters. Shorten it, or put each name on a line.")
        _refuse(fault % {"name": Truncator(long).chars(LONGEST_NAME + 10), "most": LONGEST_NAME})
    _refuse_repeats(names, taken)
    return names


def _people(lines: list[str]) -> list[str]:
    """Under a spreadsheet's headings a row is one person, and its other columns are left out."""
    for count, line in enumerate(lines[:LINES_ABOVE_A_HEADING], 1):
        separator = next((sign for sign in "\t;," if sign in line), "\t")
        rows = csv.reader(lines[count - 1 :], delimiter=separator)
        titles = [search_key(one_line(cell)) for cell in next(rows)]
        named = [at for at, title in enumerate(titles) if NAME_HEADING.fullmatch(title)]
        if not named or line.rstrip().endswith(":"):
            continue
        if len(titles) == 1:
            return _in_a_list(lines[count:])
        surnames = [at for at, title in enumerate(titles) if SURNAME_HEADING.match(title)]
        columns = [named[0], *surnames]
        people = (one_line(" ".join(row[at] for at in columns if at < len(row))) for row in rows)
        return [each for each in people if search_key(each).rstrip(":") != "total"]
    return _in_a_list(lines)


def _in_a_list(lines: list[str]) -> list[str]:
    if len(lines) == 1:  # A row of a spreadsheet. In a column, tabs join a name's parts.
        lines = lines[0].split("\t")
    lines = [one_line(line).strip(AROUND).removeprefix("sep=") for line in lines]
    untitled = (_with_semicolons(_untitled(line)) for line in lines)
    parts = [part.strip(f"{AROUND},") for line in untitled for part in line.split(";")]
    parts = [each for part in parts for each in NUMBER_WITHIN_A_LINE.split(part) if _has_name(each)]
    _refuse_if_ambiguous(parts)
    return [each for part in parts for each in _split(part)]


def _untitled(line: str) -> str:
    """A title heads a list. Before anything else, what ends in a colon may be the player."""
    unmarked = MARKER.sub("", line)
    if not (title := TITLE.match(unmarked)):
        return line
    rest = unmarked[title.end() :]
    several = len([*filter(_has_name, re.split(r"[,;]| \d+[.)]", rest))]) > 1
    heads_a_list = (several or not rest.strip(AROUND)) and not re.match(NUMBER, line, re.I)
    if not (heads_a_list or LABEL.fullmatch(search_key(title[0]))):
        fault = _("Is “%(line)s” a name with a note, or a title? Leave only the names.")
        _refuse(fault % {"line": Truncator(line).chars(LONGEST_NAME)})
    return rest.strip()


def _with_semicolons(line: str) -> str:
    """In "Ana; Luis y Eva" the "y" is one more, unless the list is of pairs."""
    before, semicolon, last = line.rpartition(";")
    if not semicolon or AND.search(before) or "," in last:
        return line
    return f"{before};{AND.sub(';', last, count=1)}"


def _has_name(text: str) -> bool:
    return any(sign.isalpha() for sign in text) and not text.startswith("```")


def _pieces(part: str) -> list[str]:
    return [piece.strip(AROUND) for piece in part.split(",") if _has_name(piece)]


def _split(part: str) -> list[str]:
    pieces = _pieces(part)
    if len(pieces) == 1:
        return pieces
    if len(pieces) == 2 and MARKER.match(pieces[0]) and not MARKER.match(pieces[1]):
        return [part]  # One number is one person, surname first.
    return pieces and [*pieces[:-1], *AND.split(pieces[-1], maxsplit=1)]


def _tidied(name: str) -> str:
    return FULL_STOP.sub("", MARKER.sub("", name).strip(AROUND))


def _refuse_if_ambiguous(parts: list[str]) -> None:
    numbers = [re.split(r"\D", part)[0] for part in parts]
    if numbers[:3] == ["", "1", "2"] and "," not in parts[0]:
        fault = _("Is “%(line)s” a title or a player? Delete a title, or give a player a number.")
        _refuse(fault % {"line": Truncator(parts[0]).chars(LONGEST_NAME)})
    if len(parts) > 1 and all(len(_pieces(one)) == 2 and not MARKER.match(one) for one in parts):
        fault = _(
            "Is “%(line)s” one person or two? Number the lines if each is one person, "
            "or else put each name on its own line."
        )
        _refuse(fault % {"line": Truncator(parts[0]).chars(LONGEST_NAME)})


def _refuse_repeats(names: list[str], taken: Iterable[str]) -> None:
    seen, repeated = set(map(search_key, taken)), {}
    for name in names:
        if (key := search_key(name)) in seen:
            repeated[key] = name
        seen.add(key)
    if repeated:
        fault = _("On the list twice: %(names)s. If they are two people, add a surname.")
        _refuse(fault % {"names": ", ".join(repeated.values())})


def _refuse(fault: str) -> NoReturn:
    raise Invalid({"names": [fault]})
