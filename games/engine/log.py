"""The one reducer: it folds events into a state, for live play and for replays alike.

It only writes down recorded outcomes. It has no seed and runs no solver, so an old log gives the
same game under any later release.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from .cards import mask_of, parse_card, parse_cards, with_card, without_card
from .events import Event
from .frozen import changed
from .rules import Rules
from .showdown import Showdown
from .standings import Result, Standings
from .state import State

TURNS_A_PLAYER = 30

_Fields = dict[str, Any]


def states(events: Iterable[Event]) -> Iterator[State]:
    """The state after each event of a log."""
    state = None
    for event in events:
        state = opening_state(event) if state is None else advance(state, event)
        yield state


def rebuild(events: Iterable[Event]) -> State:
    last = deque(states(events), maxlen=1)
    if not last:
        raise ValueError("the log is empty")
    return last[0]


def opening_state(started: Event) -> State:
    if started.type != "started":
        raise ValueError(f"a log begins with 'started', not {started.type!r}")
    seats = started.public["seats"]
    return State(
        rules=Rules.from_dict(started.public["rules"]),
        standings=Standings.new(seats, started.public["dealer"]),
        hands=(0,) * seats,
        picked=(0,) * seats,
    )


def advance(state: State, event: Event) -> State:
    """The state after one more event. Unknown keys are ignored; an unknown type is an error."""
    if event.type not in _REDUCERS:
        raise ValueError(f"unexpected event {event.type!r}")
    return _REDUCERS[event.type](state, event.revealed())


def _with(masks: tuple[int, ...], seat: int, mask: int) -> tuple[int, ...]:
    return (*masks[:seat], mask, *masks[seat + 1 :])


def _turn_of(state: State, seat: int | None) -> _Fields:
    """The fields that begin a seat's turn, or with None end the current one."""
    begun = state.turns_played + (seat is not None)
    return {"turn": seat, "phase": "draw", "drawn": None, "taken": None, "turns_played": begun}


def _dealt(state: State, event: _Fields) -> State:
    hands = tuple(mask_of(parse_cards(hand)) for hand in event["hands"])
    dealt_in = tuple(seat for seat, hand in enumerate(hands) if hand)
    # With no card turned up, the starter holds eight and does not draw.
    top = event["discard_top"]
    turn = _turn_of(state, event["turn"]) | {"phase": "draw" if top else "discard"}
    return changed(
        state,
        standings=replace(
            state.standings, dealer=event["dealer"], hand_number=event["hand_number"]
        ),
        hands=hands,
        picked=(0,) * len(hands),
        stock=parse_cards(event["stock_order"]),
        discards=(parse_card(top),) if top else (),
        face_down=None,
        yet_to_play=dealt_in,
        turns_left=TURNS_A_PLAYER * len(dealt_in),
        reshuffles=0,
        **turn,
    )


def _drew(state: State, event: _Fields) -> State:
    seat, card = event["seat"], parse_card(event["card"])
    hands = _with(state.hands, seat, with_card(state.hands[seat], card))
    if event["source"] == "stock":
        return changed(state, hands=hands, phase="discard", drawn=card, stock=state.stock[1:])
    return changed(
        state,
        hands=hands,
        phase="discard",
        drawn=card,
        taken=card,
        discards=state.discards[:-1],
        picked=_with(state.picked, seat, with_card(state.picked[seat], card)),
    )


def _discarded(state: State, event: _Fields) -> State:
    seat, card, waiting = event["seat"], parse_card(event["card"]), state.yet_to_play
    return changed(
        state,
        hands=_with(state.hands, seat, without_card(state.hands[seat], card)),
        # Of two twins, the picked one counts as thrown. Otherwise `picked` would reveal the other.
        picked=_with(state.picked, seat, without_card(state.picked[seat], card)),
        discards=(*state.discards, card),
        yet_to_play=waiting and tuple(other for other in waiting if other != seat),
        turns_left=state.turns_left - 1,
        **_turn_of(state, state.standings.seat_after(seat)),
    )


def _closed(state: State, event: _Fields) -> State:
    seat, card = event["seat"], parse_card(event["card"])
    return changed(
        state,
        hands=_with(state.hands, seat, without_card(state.hands[seat], card)),
        # Cleared, or it would reveal whether the face-down card came from the discard pile.
        picked=(0,) * state.seats,
        face_down=card,
        **_turn_of(state, None),
    )


def _reshuffled(state: State, event: _Fields) -> State:
    return changed(
        state,
        stock=parse_cards(event["stock_order"]),
        discards=state.discards[-1:],
        reshuffles=state.reshuffles + 1,
    )


def _showdown(state: State, event: _Fields) -> State:
    showdown, standings = Showdown.from_dict(event), state.standings
    if showdown.scored:
        standings = standings.record_hand(
            totals={player.seat: player.total for player in showdown.players},
            out=[player.seat for player in showdown.players if player.out],
            reentered=[player.seat for player in showdown.players if player.reentered],
        )
    return changed(state, standings=standings, last_showdown=showdown)


def _left(state: State, event: _Fields) -> State:
    seat = event["seat"]
    standings = replace(state.standings, left=(*state.standings.left, seat))
    stock, discards = state.stock + parse_cards(event["returned"]), state.discards
    if event["turned_up"] is not None:
        stock, discards = stock[1:], (parse_card(event["turned_up"]),)
    return changed(
        state,
        standings=standings,
        hands=_with(state.hands, seat, 0),
        picked=_with(state.picked, seat, 0),
        stock=stock,
        discards=discards,
        yet_to_play=tuple(other for other in state.yet_to_play if other != seat),
        **(_turn_of(state, standings.seat_after(seat)) if seat == state.turn else {}),
    )


def _timed_out(state: State, event: _Fields) -> State:
    return _left(state, event) if event["forfeit"] else state


def _hand_void(state: State, event: _Fields) -> State:
    standings = replace(state.standings, void_hands_in_a_row=event["in_a_row"])
    return changed(state, standings=standings, **_turn_of(state, None))


def _finished(state: State, event: _Fields) -> State:
    standings = replace(state.standings, result=Result.from_dict(event))
    return changed(state, standings=standings, status="finished", **_turn_of(state, None))


def _cancelled(state: State, event: _Fields) -> State:
    return changed(state, status="cancelled", **_turn_of(state, None))


_REDUCERS: dict[str, Callable[[State, _Fields], State]] = {
    "dealt": _dealt,
    "drew": _drew,
    "discarded": _discarded,
    "closed": _closed,
    "reshuffled": _reshuffled,
    "showdown": _showdown,
    "resigned": _left,
    "timed_out": _timed_out,
    "hand_void": _hand_void,
    "finished": _finished,
    "cancelled": _cancelled,
}
