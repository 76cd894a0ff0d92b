#!/usr/bin/env python3
"""Measures how many turns a game takes when everyone plays the plain way.

Prints the figures that the table form reads from games/lobby/lengths.json; `--write` saves them.
"""

import argparse
import json
import random
import sys
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from games.bots.plain import plain_move
from games.engine.game import apply, start
from games.engine.rules import PRESETS, Rules
from games.engine.shuffle import Seed
from games.engine.sight import view_of
from games.engine.standings import SEAT_COUNTS
from games.engine.state import State

FIGURES = Path(__file__).resolve().parents[1] / "games" / "lobby" / "lengths.json"
MEASURED_PRESETS = ("tradicional", "as_de_oros", "rioplatense")
LIMITS = (20, 50, 100, 200, 500)


def play(rules: Rules, seats: int, rng: random.Random) -> State:
    seed = Seed(rng.randbytes(32), ("",) * seats)
    state = start(rules.for_seats(seats), seats, seed).state
    while state.turn is not None:
        state = apply(state, state.turn, plain_move(view_of(state, state.turn)), seed).state
    return state


def measure(rules: Rules, seats: int, games: int, rng: random.Random) -> dict[str, Any]:
    """Mean turns, of all the players together: in a first hand, and in a game to each limit."""

    def mean_turns(rules: Rules) -> int:
        return round(mean(play(rules, seats, rng).turns_played for _ in range(games)))

    return {
        "hand": mean_turns(replace(rules, hands=1)),
        "limits": {limit: mean_turns(replace(rules, limit=limit)) for limit in LIMITS},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each figure")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seats", type=int, nargs="+", default=SEAT_COUNTS, help="keeps the rest")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    figures = json.loads(FIGURES.read_text())
    for name in MEASURED_PRESETS:
        for seats in arguments.seats:
            figures[name][str(seats)] = measure(PRESETS[name], seats, arguments.games, rng)
    text = json.dumps(figures, indent=2)
    print(text)
    if arguments.write:
        FIGURES.write_text(text + "\n")


if __name__ == "__main__":
    main()
