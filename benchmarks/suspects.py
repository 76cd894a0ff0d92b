#!/usr/bin/env python3
"""Measures the share of simulated players that is flagged as suspect. No people are measured.

Each game's figures are stored in pools/, so that only `--play` takes long: about four minutes.
`--fit` tries limits on one set of seeds. The trial uses another.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Sequence
from math import inf, sqrt
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.harness.cheats import CHEATS, HONEST, RULES, Player
from games.arena.match import seed_for
from games.bots.hard import hard_move
from games.engine.game import apply, start
from games.engine.shuffle import Seed
from games.engine.sight import view_of
from games.moderation.suspects_figures import LIMITS, Figures, Limits, measure, suspect_sign, total
from games.review.scale import precision_of

POOLS = Path(__file__).parent / "pools"
PLAYERS = HONEST | CHEATS
# Each pool's series of seeds, and how many games each style plays in it.
SIZES = {"fit": (1000, 60), "trial": (2000, 125)}
GAMES = 5
LONG_RUN = 100
LONG_RUNS = 500
TRIED = {"first_luck": (3.25, 3.5), "luck": (4, 4.25), "cost": (0.05, 0.1, 0.15)}

# Newest first.
Games = Sequence[Figures]


def play(player: Player, seed: Seed) -> tuple[Figures, int]:
    """The figures and the margin of a game against `hard`."""
    random = Random(seed.secret)
    state, news = start(RULES, 2, seed)
    events = list(news)
    seen: list[list[dict[str, Any]]] = [[], []]
    while (seat := state.turn) is not None:
        for event in news:
            for watcher, log in enumerate(seen):
                if event.type == "dealt":
                    log.clear()
                log.append(event.seen_by(watcher))
        known = view_of(state, seat), seen[seat]
        move = hard_move(*known) if seat else player(*known, state.stock, random)
        state, news = apply(state, seat, move, seed)
        events += news
    return measure(events, 0), state.totals[1] - state.totals[0]


def play_pool(name: str) -> None:
    first_series, games = SIZES[name]
    with (POOLS / f"suspects-{name}.txt").open("w", buffering=1) as pool:
        for series, (style, player) in enumerate(PLAYERS.items(), first_series):
            for deal in range(games):
                figures, margin = play(player, seed_for(series, deal, 2))
                print(style, margin, *(round(each, 1) for each in figures), file=pool)


def read_pool(name: str) -> tuple[dict[str, list[Figures]], dict[str, list[int]]]:
    games, margins = defaultdict(list), defaultdict(list)
    for line in (POOLS / f"suspects-{name}.txt").read_text().splitlines():
        style, margin, hands, *rest = line.split()
        games[style].append(Figures(int(hands), *map(float, rest)))
        margins[style].append(int(margin))
    return games, margins


def fives(games: Games) -> list[Games]:
    """The games of players who have none in common."""
    return [games[first : first + GAMES] for first in range(0, len(games), GAMES)]


def long_runs(games: Games) -> list[Games]:
    random = Random(0)
    return [random.choices(games, k=LONG_RUN) for _ in range(LONG_RUNS)]


def share(players: Sequence[Games], limits: Limits = LIMITS) -> str:
    """Those flagged after any of their games, with Wilson's 95% interval."""
    flagged = sum(
        any(suspect_sign(games[new:], daily=True, limits=limits) for new in range(len(games)))
        for games in players
    )
    count, z = len(players), 1.96
    reach = z * sqrt(flagged * (count - flagged) / count + z**2 / 4)
    low, high = ((flagged + z**2 / 2 + side * reach) / (count + z**2) for side in (-1, 1))
    return f"{flagged}/{count}, {flagged / count:.1%} ({abs(low):.1%} to {high:.1%})"


def fit() -> None:
    games, _ = read_pool("fit")
    honest = [player for style in HONEST for player in long_runs(games[style])]
    for name, values in TRIED.items():
        for value in values:
            limits = Limits(inf, inf, 0)._replace(**{name: value})
            print(f"{name} {value}: honest, in {LONG_RUN} games {share(honest, limits)}")
            for style in CHEATS:
                new = limits._replace(first_luck=min(limits.first_luck, limits.luck))
                print(f"  {style}, after {GAMES} games {share(fives(games[style]), new)}")


def trial() -> None:
    games, margins = read_pool("trial")
    for style, own in games.items():
        precision = precision_of(total(own).cost, total(own).hands)
        print(f"{style}: margin {fmean(margins[style]):+.0f}, precision {precision}")
        print(f"  after {GAMES} games {share(fives(own))}")
        print(f"  in {LONG_RUN} games {share(long_runs(own))}")
        if style in CHEATS:
            pasts = zip(fives(own), fives(games["medium"]), strict=True)
            print(f"  with an honest past {share([[*new, *old] for new, old in pasts])}")
    five = [player for style in HONEST for player in fives(games[style])]
    long = [player for style in HONEST for player in long_runs(games[style])]
    print(f"honest: after {GAMES} games {share(five)}; in {LONG_RUN} {share(long)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--play", choices=SIZES, help="Plays that pool anew.")
    parser.add_argument("--fit", action="store_true")
    arguments = parser.parse_args()
    if arguments.play:
        play_pool(arguments.play)
    elif arguments.fit:
        fit()
    else:
        trial()


if __name__ == "__main__":
    main()
