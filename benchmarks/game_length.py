#!/usr/bin/env python3
"""Measures how many turns a game takes when everyone plays the plain way.

Prints the figures that the table form reads from games/lobby/lengths.json; `--write` saves them.
With `--at-once` it measures instead the visits that several hands at once take.
"""

import argparse
import json
import random
import sys
from collections import deque
from collections.abc import Iterable, Sequence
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
AT_ONCE = range(2, 9)
SERIES_DRAWN = 1000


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


def turn_order(rules: Rules, seats: int, rng: random.Random) -> list[int]:
    """Plays one hand, and returns the seat that had each turn."""
    seed = Seed(rng.randbytes(32), ("",) * seats)
    state = start(rules.for_seats(seats).for_hands(1), seats, seed).state
    order: list[int] = []
    while state.turn is not None:
        if order[-1:] != [state.turn]:
            order.append(state.turn)
        state = apply(state, state.turn, plain_move(view_of(state, state.turn)), seed).state
    return order


def count_visits(hands: Iterable[Sequence[int]], rng: random.Random) -> int:
    """Of all the players together. Any awaited player may come next, and plays all that waits."""
    turns, visits = [deque(hand) for hand in hands], 0
    while awaited := sorted({hand[0] for hand in turns if hand}):
        visitor = rng.choice(awaited)
        visits += 1
        for hand in turns:
            if hand and hand[0] == visitor:
                hand.popleft()
    return visits


def measure_visits(rules: Rules, seats: int, hands: int, rng: random.Random) -> dict[str, Any]:
    """Mean visits of each player. Hands are independent, so series are drawn from one pool."""
    pool = [turn_order(rules, seats, rng) for _ in range(hands)]

    def mean_visits(at_once: int) -> float:
        drawn = (rng.sample(pool, at_once) for _ in range(SERIES_DRAWN))
        return round(mean(count_visits(series, rng) for series in drawn) / seats, 1)

    return {"visits": {at_once: mean_visits(at_once) for at_once in AT_ONCE}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each figure")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seats", type=int, nargs="+", default=SEAT_COUNTS, help="keeps the rest")
    parser.add_argument("--at-once", action="store_true", help="keeps the rest")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    figures = json.loads(FIGURES.read_text())
    measuring = measure_visits if arguments.at_once else measure
    for name in MEASURED_PRESETS:
        for seats in arguments.seats:
            figures[name][str(seats)] |= measuring(PRESETS[name], seats, arguments.games, rng)
    text = json.dumps(figures, indent=2)
    print(text)
    if arguments.write:
        FIGURES.write_text(text + "\n")


if __name__ == "__main__":
    main()
