"""The turns of bots that sit in a row, worked out in a child process. It needs no Django."""

from collections.abc import Mapping, Sequence

from games.bots.levels import choose_move
from games.engine.events import Event
from games.engine.game import apply
from games.engine.moves import Draw, Move
from games.engine.shuffle import Seed
from games.engine.sight import view_of
from games.engine.state import State


def moves_of_turns(
    levels: Mapping[int, str], state: State, seed: Seed, events: Sequence[Event], most_turns: int
) -> list[Move]:
    """Plays while the turn is with a seat in `levels`, and stops at the end of the hand.

    `events` are this hand's. For each move, a bot is given only what its seat has seen by then.
    """
    moves: list[Move] = []
    log, turns = list(events), 0
    while (seat := state.turn) is not None and seat in levels and turns < most_turns:
        seen = [event.seen_by(seat) for event in log]
        moves.append(choose_move(levels[seat], view_of(state, seat), seen))
        state, news = apply(state, seat, moves[-1], seed)
        if any(event.type == "dealt" for event in news):
            break
        log += news
        turns += not isinstance(moves[-1], Draw)
    return moves
