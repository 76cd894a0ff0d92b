"""A bot's whole game, played in a child process. It needs no Django."""

from collections.abc import Sequence

from games.arena.match import play_game
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.shuffle import Seed


def moves_of_game(levels: Sequence[str], rules: Rules, seed: Seed) -> list[Move]:
    return [played.move for played in play_game(levels, rules, seed)]
