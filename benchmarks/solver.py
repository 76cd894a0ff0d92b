"""The solver with one deck, beside that of another checkout, on the same hands in one run.

All times are CPU time. Exits with 1 if any call here is over 10% slower.
"""

import argparse
import random
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from games.engine.cards import mask_of
from games.engine.melds import solver_for
from games.engine.rules import PRESETS

MOST_RATIO = 1.1
CALLS = ("loose_points", "best_melded", "most_melded", "closing", "outs")


def solver_of(checkout: Path, preset: str) -> Any:
    """The engine's imports are relative, so it loads under any name."""
    package = sys.modules.setdefault("other_engine", ModuleType("other_engine"))
    package.__path__ = [str(checkout / "games" / "engine")]
    rules = import_module("other_engine.rules").PRESETS[preset]
    return import_module("other_engine.melds").solver_for(rules)


def microseconds_each(solve: Callable[[int], Any], hands: Sequence[int]) -> float:
    began = time.process_time()
    for hand in hands:
        solve(hand)
    return 1e6 * (time.process_time() - began) / len(hands)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a clone at the commit to compare with")
    parser.add_argument("--rounds", type=int, default=41)
    parser.add_argument("--hands", type=int, default=2000, help="a tenth as many for `outs`")
    options = parser.parse_args()

    rng, worst = random.Random(1), 0.0
    for preset in ("tradicional", "rioplatense"):
        solvers = solver_for(PRESETS[preset]), solver_of(options.checkout, preset)
        dealt = [mask_of(rng.sample(solvers[0].deck.cards, 7)) for _ in range(options.hands)]
        for name in CALLS:
            ours, theirs = (getattr(solver, name) for solver in solvers)
            hands = dealt[::10] if name == "outs" else dealt
            if list(map(ours, hands)) != list(map(theirs, hands)):
                raise SystemExit(f"The two solvers disagree on {name}.")
            times = [
                (microseconds_each(ours, hands), microseconds_each(theirs, hands))
                for _ in range(options.rounds)
            ]
            ratio = statistics.median(new / old for new, old in times)
            took = statistics.median(new for new, _ in times)
            print(f"{preset:<12} {name:<13} {took:6.2f} µs, {ratio:.2f} times the other's")
            worst = max(worst, ratio)
    return int(worst > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
