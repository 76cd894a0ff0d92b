"""One game between bots, each of which sees only its own seat."""

import hashlib
from collections.abc import Iterator, Sequence
from time import process_time
from traceback import format_exc
from typing import Any, NamedTuple

from games.engine.cards import codes
from games.engine.game import apply, start
from games.engine.moves import Move, move_to_dict
from games.engine.rules import Rules
from games.engine.shuffle import Seed
from games.engine.sight import view_of
from games.engine.state import State
from games.engine.view import View

from .players import ArenaError, find_bot


class Played(NamedTuple):
    """One move: what its bot was given, the CPU time that it took, and the state that followed."""

    view: View
    events: tuple[dict[str, Any], ...]
    move: Move
    seconds: float
    after: State


def seed_for(series: int, deal: int, seats: int) -> Seed:
    return Seed(hashlib.sha256(f"arena/{series}/{deal}".encode()).digest(), ("",) * seats)


def play_game(names: Sequence[str], rules: Rules, seed: Seed) -> Iterator[Played]:
    """Every move of a game with these bots in its seats. Raises ArenaError if one misbehaves."""
    bots = [find_bot(name) for name in names]
    seen: list[list[dict[str, Any]]] = [[] for _ in names]
    state, news = start(rules, len(names), seed)
    while (seat := state.turn) is not None:
        for event in news:
            for watcher, log in enumerate(seen):
                if event.type == "dealt":
                    log.clear()
                log.append(event.seen_by(watcher))
        view, events = view_of(state, seat), tuple(seen[seat])
        began = process_time()
        try:
            move = bots[seat](view, events)
        except (Exception, SystemExit) as error:
            raise ArenaError(f"{names[seat]} failed {_where(view)}:\n{format_exc()}") from error
        seconds = process_time() - began
        if move not in view.legal_moves:
            legal = ", ".join(map(_named, view.legal_moves))
            raise ArenaError(
                f"{names[seat]} made an illegal move {_where(view)}: {_named(move)}. "
                f"It must return one of view.legal_moves: {legal}."
            )
        state, news = apply(state, seat, move, seed)
        yield Played(view, events, move, seconds, state)


def _where(view: View) -> str:
    return f"in hand {view.hand_number}, holding {' '.join(codes(view.hand))}"


def _named(move: Any) -> str:
    try:
        return " ".join(move_to_dict(move).values())
    except (AttributeError, IndexError, TypeError):
        return repr(move)
