"""A public table's row in a list, built once for everybody who reads the same language.

A row's cache key is everything in it that can change, which is read afresh for each list. So a
cached row is never stale, and nothing has to invalidate it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any, Literal, NamedTuple

import orjson
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.safestring import SafeString

from accounts.models import NAME_COLUMNS
from chinchon_site.core.text import digest
from games.lobby.selectors import tables_of
from games.lobby.summaries import Summary
from games.models import Game, Seat
from games.play.tables import Table

MOST_KEPT = 2000
# A spectator's view, a game to watch, or an open table by what its reader can do there.
Form = Literal["view", "watch", "sit", "mine", "needs_account"]
Query = QuerySet[Seat, tuple[Any, ...]]


class Listed(NamedTuple):
    """A public table as it stands. Its terms never change, so they are not all here."""

    id: str
    status: str
    rated: bool
    people: frozenset[int]
    changeable: tuple[Any, ...]


@dataclass(frozen=True)
class Row:
    id: str
    stamp: str
    html: SafeString
    json: str


_kept: dict[tuple[Listed, Form, str], Row] = {}


def query(games: QuerySet[Game], order: Sequence[str], most: int) -> Query:
    """The seats of the first `most` games. Building it costs as much as running it, so cache it."""
    seats = Seat.objects.filter(game__in=games.order_by(*order).values("pk")[:most])
    by_game = [f"-game__{name[1:]}" if name[0] == "-" else f"game__{name}" for name in order]
    return seats.order_by(*by_game, "number").values_list(
        *("game", "game__status", "game__rated", "game__version", "game__expires_at"),
        # A move in a later hand of a series changes only `active_at`.
        *("game__title", "game__active_at", "game__rated_if_possible"),
        *("number", "user", *(f"user__{name}" for name in NAME_COLUMNS), "bot", "away_until"),
    )


def read(seats: Query) -> list[Listed]:
    return [
        _listed(game, [seat[8:] for seat in taken])
        for game, taken in groupby(seats.all(), itemgetter(slice(8)))
    ]


def build(forms: Mapping[Listed, Form], language: str) -> list[Row]:
    """In the same order. A table that started or closed after it was read is left out."""
    rows = {each.id: _kept.get((each, form, language)) for each, form in forms.items()}
    if missing := {each.id: each for each in forms if rows[each.id] is None}:
        if len(_kept) > MOST_KEPT:
            _kept.clear()
        with translation.override(language):
            for table in tables_of(Game.objects.filter(pk__in=missing, private=False)):
                then, now = missing[table.game.id], _listed_table(table)
                if now.status == then.status:
                    key = now, forms[then], language
                    rows[now.id] = _kept[key] = _row(table, forms[then], digest(repr(key))[:8])
    return [row for row in rows.values() if row]


def _listed_table(table: Table) -> Listed:
    game = table.game
    seats = [
        (seat.number, seat.user_id, *_names(seat), seat.bot, seat.away_until)
        for seat in table.seats
    ]
    progress = game.version, game.expires_at, game.title, game.active_at, game.rated_if_possible
    return _listed((game.id, game.status, game.rated, *progress), seats)


def _names(seat: Seat) -> list[object]:
    return [getattr(seat.user, name, None) for name in NAME_COLUMNS]


def _listed(game: tuple[Any, ...], seats: list[tuple[Any, ...]]) -> Listed:
    game_id, status, rated, *progress = game
    people = frozenset(seat[1] for seat in seats if seat[1])
    # Nothing is written when a vacation ends, so the key must change by the clock.
    taken = [(*seat, away if away and away > timezone.now() else None) for *seat, away in seats]
    return Listed(game_id, status, rated, people, (*progress, *taken))


def _row(table: Table, form: Form, fingerprint: str) -> Row:
    game_id, to_a_stranger = table.game.id, Summary(table, None)
    stamp, html = f"{game_id}-{fingerprint}", SafeString()
    if form != "view":
        template = "games/parts/watched.html" if form == "watch" else "games/parts/open_table.html"
        html = render_to_string(template, {"table": to_a_stranger, "form": form, "stamp": stamp})
    content: dict[str, Any] = {"html": str.strip(html)} if html else {"game": to_a_stranger.view}
    json = orjson.dumps({"id": game_id, "stamp": stamp, **content}).decode()
    return Row(game_id, stamp, html, json)
