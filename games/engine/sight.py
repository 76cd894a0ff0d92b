"""Builds a View from a State. It copies only the listed fields, so a new one cannot leak."""

from .frozen import made
from .state import State
from .view import View


def view_of(state: State, seat: int | None) -> View:
    """What a seat may know; with None, what a spectator may."""
    standings, seats = state.standings, len(state.hands)
    if seat is not None and not 0 <= seat < seats:
        raise ValueError(f"there is no seat {seat}")
    return made(
        View,
        rules=state.rules,
        seat=seat,
        hand=0 if seat is None else state.hands[seat],
        drawn=state.drawn if seat is not None and seat == state.turn else None,
        status=state.status,
        hand_number=standings.hand_number,
        hands_scored=standings.hands_scored,
        dealer=standings.dealer,
        turn=state.turn,
        phase=state.phase,
        may_close=state.may_close,
        turns_left=state.turns_left,
        stock=len(state.stock),
        discards=state.discards,
        taken=state.taken,
        picked=state.picked,
        card_counts=tuple(map(int.bit_count, state.hands)),
        totals=standings.totals,
        out=tuple(map(standings.is_out, range(seats))),
        reentries_used=standings.reentries_used,
        places=state.places,
        winners=state.winners,
        last_showdown=state.last_showdown,
    )
