#!/usr/bin/env python3
"""Measures what the bots' choices cost a hand against `hard`, and so their precision."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from statistics import fmean, stdev
from time import process_time

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from games.arena.match import play_game, seed_for
from games.bots.advice import assess
from games.engine.rules import TRADITIONAL, Rules
from games.review.scale import precision_of

RULES = {
    "contest": replace(TRADITIONAL, hands=5, limit=500, chinchon=-50),
    "traditional": TRADITIONAL,
}


def measure(level: str, rules: Rules, series: int, deal: int) -> tuple[float, int, float]:
    """The cost of a game's choices, its hands, and the CPU time taken to judge them."""
    moves = play_game([level, "hard"], rules, seed_for(series, deal, 2))
    own = [played for played in moves if played.view.seat == 0]
    began = process_time()
    cost = sum(assess(played.view, played.events, played.move).cost for played in own)
    return cost, len({played.view.hand_number for played in own}), process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", choices=RULES, default="contest")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for level in ("easy", "medium"):
        rules, deals = RULES[arguments.rules], range(arguments.games)
        games = [measure(level, rules, arguments.seed, deal) for deal in deals]
        costs, hands, seconds = zip(*games, strict=True)
        a_hand = sum(costs) / sum(hands)
        spread = stdev(precision_of(cost, count) for cost, count, _ in games)
        print(
            f"{level}: {a_hand:.2f} a hand, precision {precision_of(a_hand, 1)}, spread of a game"
            f" {spread:.0f}; judged in {1000 * fmean(seconds):.0f} ms"
        )


if __name__ == "__main__":
    main()
