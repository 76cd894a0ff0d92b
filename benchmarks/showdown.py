#!/usr/bin/env python3
"""Searches for the slowest four-player showdown with jokers, and times the solver on single hands.

All times are CPU time. Exits with 1 if the slowest showdown takes 50 ms or more.
"""

import argparse
import random
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from games.engine.cards import Card, codes, mask_of
from games.engine.melds import solver_for
from games.engine.rules import PRESETS, Rules, build_rules
from games.engine.showdown import score_showdown

TARGET_MS = 50
STEPS_A_CLIMB = 1500


def hands_of(order: list[Card]) -> list[list[Card]]:
    return [order[start : start + 7] for start in range(0, 28, 7)]


def showdown_ms(rules: Rules, order: list[Card], repeats: int) -> float:
    """The fastest of several runs, so that the search does not chase noise."""
    times = []
    for _ in range(repeats):
        began = time.process_time()
        score_showdown(rules, hands_of(order))
        times.append(time.process_time() - began)
    return 1000 * min(times)


def climb(rng: random.Random, rules: Rules) -> list[Card]:
    """From a random deal that closes, keeps each swap of cards that makes it slower."""
    solver = solver_for(rules)
    order = list(solver.deck.cards)
    rng.shuffle(order)
    while not solver.closing(mask_of(order[:7])):
        rng.shuffle(order)
    slowest = 0.0
    for _ in range(STEPS_A_CLIMB):
        trial = order.copy()
        for _ in range(rng.randint(1, 3)):
            a, b = rng.randrange(28), rng.randrange(len(trial))
            trial[a], trial[b] = trial[b], trial[a]
        if solver.closing(mask_of(trial[:7])) and showdown_ms(rules, trial, 1) > slowest:
            confirmed = showdown_ms(rules, trial, 2)
            if confirmed > 0.95 * slowest:
                order, slowest = trial, confirmed
    return order


def slowest_showdown(rng: random.Random, seconds: float) -> tuple[float, Rules, list[Card]]:
    found: list[tuple[float, Rules, list[Card]]] = []
    deadline = time.process_time() + seconds
    while not found or time.process_time() < deadline:
        overrides = {
            "deck": rng.choice((40, 48)),
            "wild_value": rng.choice((0, 25)),
            "wilds_per_meld": rng.choice((1, 2, 2)),
            "close_max": 12,
            "lay_offs": rng.choice(("whole_table", "whole_table", "in_order")),
        }
        rules = build_rules("rioplatense", overrides)
        order = climb(rng, rules)
        found.append((showdown_ms(rules, order, 5), rules, order))
    return max(found, key=lambda result: result[0])


def best_melds_us(rng: random.Random, rules: Rules) -> float:
    solver = solver_for(rules)
    hands = [mask_of(rng.sample(solver.deck.cards, 7)) for _ in range(100_000)]
    began = time.process_time()
    for hand in hands:
        solver.best_melded(hand)
    return 1e6 * (time.process_time() - began) / len(hands)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="CPU time for the search")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)

    for name in ("tradicional", "rioplatense"):
        print(f"best melds of a random hand, {name}: {best_melds_us(rng, PRESETS[name]):.2f} µs")
    took, rules, order = slowest_showdown(rng, arguments.seconds)
    print(f"slowest showdown found: {took:.1f} ms (target: under {TARGET_MS})")
    print(f"  {rules}")
    for hand in hands_of(order):
        print(" ", *codes(mask_of(hand)))
    return int(took >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
