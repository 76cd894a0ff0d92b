"""The fewest loose points of a seven-card hand: our solver beside OpenSpiel's, on the same hands.

Needs `pip install open_spiel`. Exits with 1 if ours is slower.
"""

import argparse
import random
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from benchmarks.harness.servers import load_average
from games.engine.cards import mask_of
from games.engine.melds import solver_for
from games.engine.rules import TRADITIONAL


def microseconds_each(solve: Callable[[Any], int], hands: Sequence[Any]) -> float:
    began = time.process_time()
    for hand in hands:
        solve(hand)
    return 1e6 * (time.process_time() - began) / len(hands)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--hands", type=int, default=50_000, help="new ones in each round")
    options = parser.parse_args()

    solver, rng = solver_for(TRADITIONAL), random.Random(1)
    peer = import_module("pyspiel").gin_rummy.GinRummyUtils(10, 4, 7).min_deadwood
    times: dict[str, list[float]] = {"ours": [], "ours, from a list": [], "OpenSpiel": []}
    for _ in range(options.rounds):
        # Both number the forty cards by suit and then by rank, and count them from 1 to 10.
        places = [rng.sample(range(40), 7) for _ in range(options.hands)]
        lists = [[solver.deck.cards[place] for place in hand] for hand in places]
        masks = [mask_of(hand) for hand in lists]
        times["ours"].append(microseconds_each(solver.loose_points, masks))
        times["OpenSpiel"].append(microseconds_each(peer, places))
        times["ours, from a list"].append(
            microseconds_each(lambda hand: solver.loose_points(mask_of(hand)), lists)
        )
        if list(map(solver.loose_points, masks)) != list(map(peer, places)):
            raise SystemExit("The two solvers disagree.")

    medians = {name: statistics.median(each) for name, each in times.items()}
    for name, median in medians.items():
        print(f"{name:<18} {median:.2f} µs, {medians['OpenSpiel'] / median:.2f} times OpenSpiel")
    print(f"They agree on all {options.rounds * options.hands:,} hands; {load_average()}")
    return int(medians["ours"] > medians["OpenSpiel"])


if __name__ == "__main__":
    sys.exit(main())
