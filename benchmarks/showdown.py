#!/usr/bin/env python3
"""Searches for the slowest showdown with jokers, and times the solver on single hands.

All times are CPU time. Exits with 1 if the slowest takes 50 ms or more, or 100 with two decks.
"""

import argparse
import random
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from games.engine.cards import JOKERS, Card, codes, mask_of
from games.engine.melds import solver_for
from games.engine.rules import PRESETS, Rules, build_rules
from games.engine.showdown import score_showdown
from games.engine.standings import SEAT_COUNTS

TARGET_MS = {1: 50, 2: 100}  # by decks
STEPS_A_CLIMB = 1500
SECONDS_A_CLIMB = 20
DEALS_A_CLIMB = 400


def hands_of(order: list[Card], seats: int) -> list[list[Card]]:
    return [order[start : start + 7] for start in range(0, 7 * seats, 7)]


def showdown_ms(rules: Rules, order: list[Card], seats: int, repeats: int) -> float:
    """The fastest of several runs, so that the search does not chase noise."""
    times = []
    for _ in range(repeats):
        began = time.process_time()
        score_showdown(rules, hands_of(order, seats))
        times.append(time.process_time() - began)
    return 1000 * min(times)


def hard_deal(rng: random.Random, rules: Rules, seats: int) -> list[Card]:
    """Everyone holds two short runs but the last, who has all the jokers to lay off on them."""
    solver = solver_for(rules)
    runs = [suit[low : low + 3] for suit in solver.deck.ladders for low in range(len(suit) - 2)]
    while True:
        rest = [card for card in solver.deck.cards if card not in JOKERS]
        rng.shuffle(rest)
        melded = []
        for run in rng.sample(runs * 2, 2 * len(runs)):
            if len(melded) < 6 * (seats - 1) and all(card in rest for card in run):
                melded += [rest.pop(rest.index(card)) for card in run]
        hands = [[*melded[start : start + 6], rest.pop()] for start in range(0, len(melded), 6)]
        if len(melded) == 6 * (seats - 1) and solver.closing(mask_of(hands[0])):
            return [*(card for hand in hands for card in hand), *JOKERS * rules.decks, *rest]


def climb(rng: random.Random, rules: Rules, seats: int) -> list[Card]:
    """From the slowest of many hard deals, keeps each swap of cards that makes it slower."""
    solver, deals = solver_for(rules), (hard_deal(rng, rules, seats) for _ in range(DEALS_A_CLIMB))
    order = max(deals, key=lambda deal: showdown_ms(rules, deal, seats, 1))
    slowest, deadline = 0.0, time.process_time() + SECONDS_A_CLIMB
    for _ in range(STEPS_A_CLIMB):
        if time.process_time() > deadline:
            break
        trial = order.copy()
        for _ in range(rng.randint(1, 3)):
            a, b = rng.randrange(7 * seats), rng.randrange(len(trial))
            trial[a], trial[b] = trial[b], trial[a]
        if solver.closing(mask_of(trial[:7])) and showdown_ms(rules, trial, seats, 1) > slowest:
            confirmed = showdown_ms(rules, trial, seats, 2)
            if confirmed > 0.95 * slowest:
                order, slowest = trial, confirmed
    return order


def slowest_showdown(
    rng: random.Random, seats: int, seconds: float
) -> tuple[float, Rules, list[Card]]:
    found: list[tuple[float, Rules, list[Card]]] = []
    deadline = time.process_time() + seconds
    while not found or time.process_time() < deadline:
        overrides = {
            "deck": rng.choice((40, 48, 48)),
            "wild_value": rng.choice((0, 25)),
            "wilds_per_meld": rng.choice((1, 2, 2)),
            "close_max": 12,
            "lay_offs": rng.choice(("whole_table", "in_order")),
        }
        rules = build_rules("rioplatense", overrides, seats)
        order = climb(rng, rules, seats)
        found.append((showdown_ms(rules, order, seats, 5), rules, order))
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
    parser.add_argument("--seats", type=int, choices=SEAT_COUNTS, default=4)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)

    for name in ("tradicional", "rioplatense"):
        print(f"best melds of a random hand, {name}: {best_melds_us(rng, PRESETS[name]):.2f} µs")
    took, rules, order = slowest_showdown(rng, arguments.seats, arguments.seconds)
    target = TARGET_MS[rules.decks]
    print(f"slowest showdown found: {took:.1f} ms (target: under {target})")
    print(f"  {rules}")
    for hand in hands_of(order, arguments.seats):
        print(" ", *codes(mask_of(hand)))
    return int(took >= target)


if __name__ == "__main__":
    sys.exit(main())
