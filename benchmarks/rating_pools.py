#!/usr/bin/env python3
"""Plays the games that benchmarks/ratings.py draws on: our bots, with mistakes mixed in.

Each pool is stored beside this file, a game a line, so that fitting needs no more play.
"""

import argparse
import random
import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from games.bots.levels import BOTS
from games.engine.game import apply, start
from games.engine.moves import Close
from games.engine.rules import TRADITIONAL
from games.engine.shuffle import Seed
from games.engine.sight import view_of

FOLDER = Path(__file__).parent / "pools"
# A bot, and in how many moves of a hundred it plays at random.
STYLES = ("hard-0", "hard-5", "medium-0", "medium-5", "easy-0", "easy-5", "easy-12")
SEATS = (2, 2, 3, 4)

# The style and the place of each seat.
Outcome = list[tuple[str, int]]


def play(styles: list[str], rng: random.Random) -> Outcome:
    seed = Seed(rng.randbytes(32), ("",) * len(styles))
    seen: list[list[dict[str, Any]]] = [[] for _ in styles]
    state, news = start(TRADITIONAL, len(styles), seed)
    while (seat := state.turn) is not None:
        for event in news:
            for watcher, log in enumerate(seen):
                if event.type == "dealt":
                    log.clear()
                log.append(event.seen_by(watcher))
        view, (level, slips) = view_of(state, seat), styles[seat].split("-")
        if rng.random() < int(slips) / 100:
            move = rng.choice([move for move in view.legal_moves if not isinstance(move, Close)])
        else:
            move = BOTS[level](view, seen[seat])
        state, news = apply(state, seat, move, seed)
    assert state.standings.result
    return list(zip(styles, state.standings.result.places, strict=True))


def read(name: str) -> list[Outcome]:
    lines = (FOLDER / f"{name}.txt").read_text().splitlines()
    seats = ((seat.split(":") for seat in line.split()) for line in lines)
    return [[(style, int(place)) for style, place in game] for game in seats]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=["fit", "trial"], help="it is also the seed")
    parser.add_argument("--games", type=int, default=800)
    arguments = parser.parse_args()
    rng = random.Random(arguments.name)
    FOLDER.mkdir(exist_ok=True)
    with (FOLDER / f"{arguments.name}.txt").open("w") as pool:
        for _ in range(arguments.games):
            outcome = play(rng.choices(STYLES, k=rng.choice(SEATS)), rng)
            print(*(f"{style}:{place}" for style, place in outcome), file=pool, flush=True)


if __name__ == "__main__":
    main()
