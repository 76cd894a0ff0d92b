#!/usr/bin/env python3
"""Measures how well ratings predict games, in populations that replay a pool of real ones.

A player has one style. Each game is drawn from the pool, and players of its styles take its seats.
Before it is rated, the model gives a chance to each pair of them; level pairs are left out.
`--fit` tries values of beta on one pool. The trial uses another, and fails if a target is missed.
"""

import argparse
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from math import log
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from openskill.models import PlackettLuce

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks import rating_pools
from games.rankings import formula
from games.rankings.formula import Skill

COIN = log(2)
SETTLED = 20
SPANS = (range(SETTLED, 30), range(30, 100), range(100, 1000))
# A tenth with fewer forecasts is not judged.
ENOUGH = 2000
MOST_ERROR = 0.03

Rate = Callable[[Sequence[Skill], Sequence[int]], list[Skill]]


class Forecast(NamedTuple):
    games: int  # of the less experienced player
    seats: int
    chance: float  # the favourite's: the tenths below a half mirror those above
    won: bool
    swing: float  # of the first player's rating


def simulate(
    pool: Sequence[rating_pools.Outcome],
    model: Any,
    rate: Rate,
    players: int,
    games: int,
    seed: str,
) -> list[Forecast]:
    """`players` of each style play about `games` each."""
    rng, forecasts = random.Random(seed), []
    skills = defaultdict[tuple[str, int], Skill](lambda: formula.NEWCOMER)
    played = Counter[tuple[str, int]]()
    styles = {style for outcome in pool for style, _ in outcome}
    for _ in range(round(len(styles) * players * games / fmean(map(len, pool)))):
        outcome = rng.choice(pool)
        numbers = rng.sample(range(players), len(outcome))
        seated = [(style, number) for (style, _), number in zip(outcome, numbers, strict=True)]
        before, places = [skills[each] for each in seated], [place for _, place in outcome]
        after = rate(before, places)
        for one, other in combinations(range(len(seated)), 2):
            fewest = min(played[seated[one]], played[seated[other]])
            if fewest >= SETTLED and places[one] != places[other]:
                chance = model.predict_win([[model.rating(*before[i])] for i in (one, other)])[0]
                swing = abs(_points(after[one]) - _points(before[one]))
                won = (places[one] < places[other]) == (chance >= 0.5)
                forecasts.append(Forecast(fewest, len(seated), max(chance, 1 - chance), won, swing))
        skills.update(zip(seated, after, strict=True))
        played.update(seated)
    return forecasts


def log_loss(forecasts: Sequence[Forecast]) -> float:
    return fmean(
        -log(max(1e-9, each.chance if each.won else 1 - each.chance)) for each in forecasts
    )


def calibration(forecasts: Sequence[Forecast]) -> list[tuple[int, float, float]]:
    """For each tenth with enough forecasts: how many, their mean chance, and the share won."""
    tenths = [[each for each in forecasts if int(each.chance * 10) == n] for n in range(10)]
    return [
        (len(tenth), fmean(each.chance for each in tenth), fmean(each.won for each in tenth))
        for tenth in tenths
        if len(tenth) >= ENOUGH
    ]


def report(title: str, forecasts: Sequence[Forecast]) -> bool:
    """Says whether the targets are met."""
    print(f"\n{title}\n  games each   log loss   at 2, 3 and 4 seats   points a game")
    losses = []
    for span in SPANS:
        some = [each for each in forecasts if each.games in span]
        by_seats = [log_loss([each for each in some if each.seats == n]) for n in (2, 3, 4)]
        losses += by_seats
        figures = " ".join(f"{loss:.3f}" for loss in by_seats)
        swing = fmean(each.swing for each in some)
        print(f"  from {span.start:<7} {log_loss(some):<10.3f} {figures:<21} {swing:.0f}")
    tenths = calibration(forecasts)
    for count, chance, won in tenths:
        print(f"  said {chance:.1%}, won {won:.1%} of {count}")
    error = max(abs(chance - won) for _, chance, won in tenths)
    print(f"  worst tenth: {100 * error:.1f} points")
    return max(losses) < COIN and error <= MOST_ERROR


def _points(skill: Skill) -> float:
    return 40 * (skill.mu - 3 * skill.sigma)


def _by_default(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    model = PlackettLuce()
    rated = model.rate([[model.rating(*skill)] for skill in skills], ranks=[*places])
    return [Skill(new.mu, new.sigma) for [new] in rated]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", type=float, nargs="+", metavar="BETA")
    parser.add_argument("--players", type=int, default=100, help="of each style")
    parser.add_argument("--games", type=int, default=130, help="of each player")
    arguments = parser.parse_args()
    name = "fit" if arguments.fit else "trial"
    run = partial(simulate, players=arguments.players, games=arguments.games, seed=name)
    pool = rating_pools.read(name)
    for beta in arguments.fit or ():
        model = formula.model_with(beta)
        report(f"beta {beta}", run(pool, model, partial(formula.after_game, model=model)))
    if arguments.fit:
        return
    report("OpenSkill's defaults", run(pool, PlackettLuce(), _by_default))
    alike = [game for game in pool if all(style not in ("hard-0", "easy-12") for style, _ in game)]
    report("Ours, without the best and worst styles", run(alike, formula.MODEL, formula.after_game))
    sys.exit(not report("Ours", run(pool, formula.MODEL, formula.after_game)))


if __name__ == "__main__":
    main()
