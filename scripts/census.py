#!/usr/bin/env python3
"""Counts the seven-card hands of the traditional deck that can close, with the engine's solver.

Suits are interchangeable, so one hand is solved for all that differ only by swapping suits.
Exits with 1 if a count is not the known one.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, product
from math import factorial, prod
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from games.engine.cards import HAND_SIZE, SUIT_SIZE, mask_of
from games.engine.melds import solver_for
from games.engine.rules import TRADITIONAL

KNOWN = {
    "hands": 18_643_560,
    "chinchón": 16,
    "all melded": 2_032,
    "one loose card": 27_412,
    "can close": 29_460,
}


def hands_up_to_suits(ladder: tuple[int, ...]) -> Iterator[tuple[int, int]]:
    """(a hand, how many hands it stands for)."""
    rows = [list(map(mask_of, combinations(ladder, size))) for size in range(HAND_SIZE + 1)]
    for sizes in combinations_with_replacement(range(HAND_SIZE + 1), 4):
        if sum(sizes) != HAND_SIZE:
            continue
        groups = [combinations_with_replacement(rows[n], k) for n, k in Counter(sizes).items()]
        for choice in product(*groups):
            suits = [row for group in choice for row in group]
            hand = sum(row << SUIT_SIZE * suit for suit, row in enumerate(suits))
            yield hand, 24 // prod(factorial(suits.count(row)) for row in set(suits))


def main() -> int:
    solver = solver_for(TRADITIONAL)
    counts: Counter[str] = Counter()
    for hand, weight in hands_up_to_suits(solver.deck.ladders[0]):
        counts["hands"] += weight
        if closing := solver.closing(hand):
            melded = "all melded" if closing.points < 0 else "one loose card"
            counts["chinchón" if closing.chinchon else melded] += weight
            counts["can close"] += weight
    for name, known in KNOWN.items():
        verdict = "ok" if counts[name] == known else f"expected {known:,}"
        print(f"{name:>15} {counts[name]:>11,}  {verdict}")
    return int(counts != KNOWN)


if __name__ == "__main__":
    sys.exit(main())
