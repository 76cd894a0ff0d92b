"""The site's bots. Each is a pure function of what its seat may see."""

from collections.abc import Callable

from games.engine.moves import Move
from games.engine.view import View

from .expert import expert_move
from .hard import hard_move
from .medium import medium_move
from .memory import Events
from .plain import plain_move

Bot = Callable[[View, Events], Move]

BOTS: dict[str, Bot] = {
    "easy": lambda view, events: plain_move(view),
    "medium": medium_move,
    "hard": hard_move,
    "expert": expert_move,
}
LEVELS = tuple(BOTS)


def choose_move(level: str, view: View, events: Events) -> Move:
    """The move of the seat on turn. `events` are the current hand's, as that seat saw them."""
    if level not in BOTS:
        raise ValueError(f"no bot has the level {level!r}")
    if not view.on_turn:
        raise ValueError("it is not this seat's turn")
    return BOTS[level](view, events)
