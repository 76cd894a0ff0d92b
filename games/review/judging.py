"""Has the hard bot judge a seat's moves. It runs in a child process, without Django."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import islice
from typing import Any, NamedTuple

from games.bots import advice
from games.bots.reasons import Reason
from games.engine import log
from games.engine.cards import code, codes
from games.engine.events import Event
from games.engine.moves import Move, move_from_dict, move_to_dict
from games.engine.sight import view_of
from games.engine.snapshot import from_snapshot, to_snapshot
from games.engine.state import State
from games.engine.view import View

MOVES = {"drew": "draw", "discarded": "discard", "closed": "close"}
# How long a worker's claim keeps others from repeating its work. Repeating it would be harmless.
CLAIM_SECONDS = 20


class Moment(NamedTuple):
    """One move of a seat, with all that the seat knew and nothing more."""

    number: int
    move: Move
    chosen: bool  # False if a timeout or standing orders played it
    before: View
    after: View
    seen: list[dict[str, Any]]  # this hand's events, the move's own last


class Bookmark(NamedTuple):
    """A checkpoint just before a deal, so that the next piece need not replay the whole game."""

    number: int = 1  # of the last event before it
    moves: int = 0  # how many moves the seat made before it
    snapshot: dict[str, Any] | None = None


def judge_piece(
    stored: Sequence[tuple[str, str]],
    seat: int,
    bookmark: Bookmark,
    done: int,
    at_once: int | None = None,
) -> tuple[list[dict[str, Any]], Bookmark]:
    """Entries for the moves after the first `done`, and the bookmark for the next piece.

    `stored` has the type and JSON of the log's first event, and of those after the bookmark.
    """
    started, *events = _parsed(stored)
    state = log.opening_state(started)
    if bookmark.snapshot:
        state = from_snapshot(state.rules, bookmark.snapshot)
    moments = moments_from(state, events, seat, bookmark.number, at_once)
    entries = judge(list(islice(moments, done - bookmark.moves, None)))
    deals = [place for place, event in enumerate(events) if event.type == "dealt"]
    passed = events[: max(deals, default=0)]
    return entries, Bookmark(
        bookmark.number + len(passed),
        bookmark.moves + sum(_is_move_of(event, seat) for event in passed),
        to_snapshot(reduce(log.advance, passed, state)),
    )


def judge_choices(stored: Sequence[tuple[str, str]], seat: int) -> list[dict[str, Any]]:
    """Entries for a whole log, without the luck, which takes most of a review's time."""
    started, *events = _parsed(stored)
    return [_entry(moment) for moment in moments_from(log.opening_state(started), events, seat, 1)]


def moments_from(
    state: State, events: Sequence[Event], seat: int, after: int, at_once: int | None = None
) -> Iterator[Moment]:
    """A hand of a series is judged as the first of `at_once` hands.

    Under its own rules it is a whole game, in which a win by one point is as good as any other.
    """
    rules = replace(state.rules, hands=at_once) if at_once else state.rules
    seen = list[dict[str, Any]]()
    for number, event in enumerate(events, after + 1):
        before, state, shown = state, log.advance(state, event), event.seen_by(seat)
        seen = [shown] if event.type == "dealt" else [*seen, shown]
        if _is_move_of(event, seat):
            move = move_from_dict(shown | {"type": MOVES[event.type]})
            old, new = (replace(view_of(each, seat), rules=rules) for each in (before, state))
            yield Moment(number, move, "auto" not in shown, old, new, seen)


def judge(moments: Sequence[Moment]) -> list[dict[str, Any]]:
    """An entry for each, ready for JSON. A move that was played for the seat has only its luck."""
    return [_entry(moment) | _luck(moment) for moment in moments]


def reason_to_dict(reason: Reason) -> dict[str, Any]:
    return {"code": reason.code.value, "card": code(reason.card), "cards": codes(reason.cards)}


def _parsed(stored: Sequence[tuple[str, str]]) -> list[Event]:
    return [Event.from_stored(kind, json.loads(data)) for kind, data in stored]


def _entry(moment: Moment) -> dict[str, Any]:
    return {
        "number": moment.number,
        "hand_number": moment.before.hand_number,
        "verdict": verdict_on(moment) if moment.chosen else None,
    }


def _is_move_of(event: Event, seat: int) -> bool:
    return event.type in MOVES and event.public["seat"] == seat


def _luck(moment: Moment) -> dict[str, float]:
    deal = draw = 0.0
    earlier = moment.seen[:-1]
    if not any(one["type"] in MOVES and one["seat"] == moment.before.seat for one in earlier):
        deal = advice.luck_of_deal(moment.before, earlier)
    if moment.before.phase == "draw":
        draw = advice.luck_of_draw(moment.after, moment.seen)
    return {"deal_luck": deal, "draw_luck": draw}


def verdict_on(moment: Moment) -> dict[str, Any]:
    verdict = advice.assess(moment.before, moment.seen[:-1], moment.move)
    return {
        "played": move_to_dict(moment.move),
        "best": move_to_dict(verdict.best),
        "cost": verdict.cost,
        "flagged": verdict.flagged,
        "reason": reason_to_dict(verdict.reason),
    }
