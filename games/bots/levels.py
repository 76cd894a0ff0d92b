"""The site's three bots. Each is a pure function of what its seat may see."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from games.engine.moves import Move
from games.engine.view import View

from .medium import medium_move
from .plain import plain_move

Events = Sequence[Mapping[str, Any]]
Bot = Callable[[View, Events], Move]

BOTS: dict[str, Bot] = {
    "easy": lambda view, events: plain_move(view),
    "medium": lambda view, events: medium_move(view),
    "hard": lambda view, events: medium_move(view, card_cost=8, bonus=30),
}
LEVELS = ("easy", "medium", "hard")


def choose_move(level: str, view: View, events: Events) -> Move:
    """The move of the seat on turn. `events` are the current hand's, as that seat saw them."""
    if level not in BOTS:
        raise ValueError(f"no bot has the level {level!r}")
    if not view.on_turn:
        raise ValueError("it is not this seat's turn")
    return BOTS[level](view, events)
