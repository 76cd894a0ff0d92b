"""The replay of a game that is over: the events of one hand, and the table after each."""

from itertools import islice
from typing import Any

from accounts.models import User
from games.engine import log
from games.engine.cards import code, optional_code
from games.engine.events import Event
from games.engine.sight import view_of
from games.engine.state import State
from games.history.sheet import place_in_series, players_of
from games.history.verifier.layout import entry_of
from games.play.tables import Table
from games.play.view import stored_events, timestamp

FIRST_DEAL = 2


def replay_of(table: Table, user: User | None, move: int = FIRST_DEAL) -> dict[str, Any]:
    """The hand that holds the event numbered `move`, or the nearest one."""
    game, seat = table.game, table.seat_of(user)
    assert table.shows_seed
    own_seat = seat.number if seat else None
    logged = list(stored_events(game.id))
    firsts = [number for number, _, event in logged if event.type == "dealt"]
    hands = [
        {"hand_number": count, "first": first, "last": following - 1}
        for count, (first, following) in enumerate(
            zip(firsts, [*firsts[1:], len(logged) + 1], strict=True), 1
        )
    ]
    hand = next((hand for hand in hands if move <= hand["last"]), hands[-1])
    steps = zip(logged, log.states(event for _, _, event in logged), strict=True)
    return {
        "id": game.id,
        "status": table.status,
        "rules": table.rules.to_dict(),
        "players": players_of(table),
        "winners": list(table.state.winners),
        **place_in_series(table),
        "seat": own_seat,
        "hands": hands,
        "frames": [
            _frame(_entry(number, event, state, own_seat) | {"at": timestamp(at)}, state)
            for (number, at, event), state in islice(steps, hand["first"] - 1, hand["last"])
        ],
    }


def _entry(number: int, event: Event, after: State, own_seat: int | None) -> dict[str, Any]:
    mark = event.seen_by(own_seat).get("auto")
    return entry_of(number, event, after) | ({"auto": mark} if mark else {})


def _frame(event: dict[str, Any], state: State) -> dict[str, Any]:
    return {
        "event": event,
        "hand_number": state.hand_number,
        "dealer": state.dealer,
        "turn": state.turn,
        "stock": len(state.stock),
        "stock_top": code(state.stock[0]) if state.stock else None,
        "discard_top": code(state.discards[-1]) if state.discards else None,
        "face_down": optional_code(state.face_down),
        "players": [_face_up(state, seat) for seat in range(state.seats)],
    }


def _face_up(state: State, seat: int) -> dict[str, Any]:
    cards = view_of(state, seat).to_dict()["you"]
    arranged = {key: cards[key] for key in ("seat", "melds", "loose", "loose_points")}
    return arranged | {"total": state.totals[seat], "out": state.is_out(seat)}
