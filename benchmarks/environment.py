"""Steps a second of the research environment, beside RLCard's gin rummy.

Needs `pip install rlcard`. Both play two seats with random legal actions, and build the next
player's observation and legal actions at each step. Exits with 1 if the target is missed.
"""

import argparse
import random
import statistics
import sys
from collections.abc import Iterator
from itertools import islice
from time import process_time

import rlcard

from games.arena.environment import env

LEAST_RATIO = 2


def chinchon() -> Iterator[None]:
    table, chance = env(), random.Random(1)
    table.reset(seed=1)
    while True:
        for _agent in table.agent_iter():
            seen, _reward, done, *_ = table.last()
            table.step(None if done else chance.choice(seen["action_mask"].nonzero()[0].tolist()))
            if not done:
                yield
        table.reset()


def gin_rummy() -> Iterator[None]:
    table, chance = rlcard.make("gin-rummy", {"seed": 1}), random.Random(1)
    while True:
        seen, _player = table.reset()
        while not table.is_over():
            seen, _player = table.step(chance.choice(list(seen["legal_actions"])))
            yield


def steps_a_second(steps: Iterator[None], count: int) -> float:
    began = process_time()
    for _ in islice(steps, count):
        pass
    return count / (process_time() - began)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--steps", type=int, default=5000, help="of each, in a round")
    options = parser.parse_args()
    games = chinchon(), gin_rummy()
    rounds = [
        [steps_a_second(game, options.steps) for game in games] for _ in range(options.rounds)
    ]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    ratios = [one / other for one, other in rounds]
    ratio = statistics.median(ratios)
    print(f"Steps a second of CPU: Chinchón {ours:,.0f}, RLCard's gin rummy {theirs:,.0f}")
    print(f"{ratio:.2f} times as many ({min(ratios):.2f} to {max(ratios):.2f} over the rounds)")
    return int(ratio < LEAST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
