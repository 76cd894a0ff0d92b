"""A seat's view and its moves as numbers, for learning. docs/programmer/research.md has the layout.

Cards are numbered as in `games.engine.cards`, under all rules.
"""

from functools import lru_cache
from struct import Struct, pack

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import JOKERS, TWIN, Card, mask_of
from games.engine.moves import SOURCES, Close, Discard, Draw, Move
from games.engine.view import View

CARDS = JOKERS[-1] + 1
# By action.
MOVES: tuple[Move, ...] = (
    *map(Draw, SOURCES),
    *map(Discard, range(CARDS)),
    *map(Close, range(CARDS)),
)
FIRST_DISCARD, FIRST_CLOSE = len(SOURCES), len(SOURCES) + CARDS

TABLE_ROWS, TABLE_NUMBERS, SEAT_NUMBERS = 4, 5, 6
BOUND = 2

_TABLE, _SEAT = Struct(f"{TABLE_NUMBERS}f"), Struct(f"{SEAT_NUMBERS}f")
_TEN_CARDS = [pack("10f", *(bits >> card & 1 for card in range(10))) for bits in range(1024)]


def action_of(move: Move) -> int:
    """The action that plays a draw, a discard or a close."""
    return MOVES.index(move)


def size_of(seats: int, decks: int) -> int:
    return (TABLE_ROWS + seats) * CARDS * decks + TABLE_NUMBERS + seats * SEAT_NUMBERS


def action_mask(view: View) -> NDArray[np.int8]:
    mask = bytearray(len(MOVES))
    if view.on_turn and view.phase == "draw":
        mask[0] = mask[1] = 1
    elif view.on_turn:
        for card in view.throwable:
            mask[FIRST_DISCARD + card] = 1
        for card in view.closes:
            mask[FIRST_CLOSE + card] = 1
    return np.frombuffer(mask, np.int8)


def observation(view: View) -> NDArray[np.float32]:
    """Joined from pieces that are kept, as a move changes few and NumPy is slow on so little."""
    assert view.seat is not None
    rules, pile, decks = view.rules, view.discards, view.rules.decks
    pieces = [
        _row(view.hand, decks),
        _row(0 if view.drawn is None else 1 << view.drawn, decks),
        _pile_row(pile[-1:], decks),
        _pile_row(pile, decks),
    ]
    for picked in view.picked[view.seat :] + view.picked[: view.seat]:
        pieces.append(_row(picked, decks))
    progress = view.hands_scored / rules.hands if rules.hands else 0
    table = (
        view.phase == "discard",
        view.may_close,
        view.stock / 50,
        view.turns_left / 120,
        progress,
    )
    standings = view.totals, view.out, view.card_counts, view.reentries_used
    pieces += (
        _TABLE.pack(*table),
        _seats(standings, rules.limit, view.seat, view.dealer, view.turn),
    )
    return np.frombuffer(bytearray().join(pieces), np.float32)


@lru_cache(1024)
def _row(mask: int, decks: int) -> bytes:
    tens = _TEN_CARDS
    first = (
        tens[mask & 1023]
        + tens[mask >> 10 & 1023]
        + tens[mask >> 20 & 1023]
        + tens[mask >> 30 & 1023]
        + tens[mask >> 40 & 1023]
    )
    return first if decks == 1 else first + _row(mask >> TWIN, 1)


@lru_cache(1024)
def _pile_row(cards: tuple[Card, ...], decks: int) -> bytes:
    return _row(mask_of(cards), decks)


@lru_cache(1024)
def _seats(
    standings: tuple[tuple[int, ...], ...], limit: int, own: int, dealer: int, turn: int | None
) -> bytes:
    """In order of play from `own`."""
    pieces = []
    for seat, (total, out, cards, reentries) in enumerate(zip(*standings, strict=True)):
        share = max(-BOUND, min(total / limit, BOUND))
        pieces.append(
            _SEAT.pack(share, out, cards / 8, reentries / 3, seat == dealer, seat == turn)
        )
    return b"".join(pieces[own:] + pieces[:own])
