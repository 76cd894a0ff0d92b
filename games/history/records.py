"""The record of a game that is over: its seed, its players and every event."""

from collections.abc import Iterator, Sequence
from typing import Any

import orjson
from django.db.models import QuerySet

from accounts.models import User
from chinchon_site.core.paging import in_batches
from games.engine import log
from games.history.selectors import LATEST_FIRST
from games.history.sheet import place_in_series, players_of
from games.history.verifier import layout
from games.lobby.selectors import tables_of
from games.models import Game
from games.play.tables import Table, visible_table
from games.play.view import stored_events, timestamp

# More keys would need a new version of the format.
PLAYER_KEYS = ("seat", "username", "name", "total", "place")


def ended_table(game_id: str, user: User | None) -> Table:
    table = visible_table(game_id, user)
    table.require_seed_shown()
    return table


def each_table(games: QuerySet[Game], order: Sequence[str]) -> Iterator[Table]:
    for batch in in_batches(games, order):
        yield from tables_of(batch)


def record_lines(games: QuerySet[Game]) -> Iterator[bytes]:
    """Holds one game's log at a time."""
    for table in each_table(games, LATEST_FIRST):
        for hand in table.load_hands() if table.shows_seed else ():
            yield orjson.dumps(record_of(hand), option=orjson.OPT_APPEND_NEWLINE)


def record_of(table: Table) -> dict[str, Any]:
    game = table.game
    assert table.shows_seed
    numbers, times, events = zip(*stored_events(game.id), strict=True)
    states = list(log.states(events))
    return {
        "format": layout.FORMAT,
        **layout.outcome_of(states[-1], len(events)),
        "id": game.id,
        "players": [
            {key: player[key] for key in PLAYER_KEYS} | standing
            for player, standing in zip(
                players_of(table), layout.standings_of(states[-1]), strict=True
            )
        ],
        "rules": table.rules.to_record(),
        "rated": game.rated,
        **place_in_series(table),
        "created_at": timestamp(game.created_at),
        "ended_at": timestamp(table.ended_at),
        "seed": game.seed,
        "seed_hash": game.seed_hash,
        "nonces": list(table.seed.nonces),
        "events": [
            layout.entry_of(number, event, state) | {"at": timestamp(at)}
            for number, at, event, state in zip(numbers, times, events, states, strict=True)
        ],
    }
