"""Standing orders: "play on for me", as they are kept on a seat."""

from collections.abc import Iterable
from typing import Any

from games.bots.plain import plain_move
from games.engine.cards import Card, codes, parse_cards
from games.engine.moves import Move
from games.engine.sight import view_of
from games.engine.state import State
from games.models import Seat

MOST_TURNS = 10

Orders = dict[str, Any]


def new_orders(state: State, *, close: bool, keep: Iterable[Card]) -> Orders:
    return {
        "hand_number": state.hand_number,
        "reshuffles": state.reshuffles,
        "close": close,
        "keep": codes(sorted(set(keep))),
        "turns_left": MOST_TURNS,
    }


def have_stopped(seat: Seat) -> bool:
    """Orders stop before a risky close, and stay on the seat, inactive, until its next move."""
    return bool(seat.orders and seat.orders.get("stopped"))


def still_stand(orders: Orders, state: State, seat: int) -> bool:
    return (
        state.status == "playing"
        and not state.is_out(seat)
        and orders["turns_left"] > 0
        and (orders["hand_number"], orders["reshuffles"]) == (state.hand_number, state.reshuffles)
    )


def ordered_move(orders: Orders, state: State, seat: int) -> Move:
    keep = frozenset(parse_cards(orders["keep"]))
    return plain_move(view_of(state, seat), keep=keep, close=orders["close"])
