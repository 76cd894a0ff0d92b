"""How often the review's advice really does better than a move that it flags.

Fallible players meet `hard`. The trainer, in C, then plays both choices of each flagged decision
to the end of the hand, from the same sampled hidden cards. Exits with 1 if the target is missed.
"""

import argparse
import gzip
import random
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from statistics import fmean
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from games.arena.match import Played, play_game, seed_for
from games.bots.advice import Verdict, assess
from games.bots.geometry import CARD_COUNT
from games.bots.memory import Rival, recall
from games.engine.moves import Close, Draw, Move
from games.engine.rules import TRADITIONAL

LEAST_SHARE = 0.9
WEIGHTS = Path(__file__).resolve().parents[1] / "games/bots"
PLAYERS = ("easy", "medium", "shedder", "collector")
FROM_EACH_GAME = 3
KEEP, DRAW, CLOSE, TAKE = range(4)


class Flagged(NamedTuple):
    verdict: Verdict
    line: str  # the position and both choices, as scripts/trainer/playouts.h reads them


def flagged_decisions(series: int) -> Iterator[Flagged]:
    for deal in count():
        names = [PLAYERS[deal % len(PLAYERS)], "hard"]
        game = play_game(names, TRADITIONAL, seed_for(series, deal, 2))
        own = [played for played in game if played.view.seat == 0]
        random.Random(deal).shuffle(own)
        verdicts = ((played, assess(played.view, played.events, played.move)) for played in own)
        found = (
            Flagged(said, line_of(played, said.best)) for played, said in verdicts if said.flagged
        )
        yield from islice(found, FROM_EACH_GAME)


def line_of(played: Played, advice: Move) -> str:
    view = played.view
    numbers = [*choice(advice), *choice(played.move), view.hand]
    numbers += [recall(view, played.events).recycled, len(view.discards), *view.discards]
    # Each seat is the only rival of the other, and all that a rival did is public.
    for seat, eyes in enumerate((replace(view, seat=1), view)):
        (deeds,) = recall(eyes, played.events).rivals
        numbers += [*public_record(deeds), TRADITIONAL.limit - view.totals[seat]]
        numbers += [deeds.when.get(card, 0) for card in range(CARD_COUNT)]
    return " ".join(str(int(number)) for number in numbers)


def choice(move: Move) -> tuple[int, int]:
    if isinstance(move, Draw):
        return DRAW if move.source == "stock" else TAKE, 0
    return CLOSE if isinstance(move, Close) else KEEP, move.card


def public_record(seat: Rival) -> list[int]:
    last_two = [-1 if card is None else card for card in (seat.last, seat.before_last)]
    return [seat.picked, seat.threw, seat.passed, seat.turns, *last_two, seat.took_last]


def play_out(trainer: Path, flagged: list[Flagged], times: int) -> list[tuple[float, ...]]:
    """The lead of each piece of advice in points, and its standard error."""
    lines = "\n".join(each.line for each in flagged)
    with NamedTemporaryFile() as expert:
        Path(expert.name).write_bytes(gzip.decompress((WEIGHTS / "expert.json.gz").read_bytes()))
        command = [trainer, "expert", WEIGHTS / "weights.json", "playouts", expert.name, str(times)]
        answers = subprocess.check_output(command, input=lines, text=True)
    return [tuple(map(float, line.split())) for line in answers.splitlines()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trainer", type=Path, help="the compiled scripts/trainer/train.c")
    parser.add_argument("--decisions", type=int, default=200)
    parser.add_argument("--times", type=int, default=1000, help="that each choice is played out")
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    flagged = list(islice(flagged_decisions(options.seed), options.decisions))
    leads = play_out(options.trainer, flagged, options.times)
    share = fmean(lead > 0 for lead, _ in leads)
    print(f"The advice does better in {share:.1%} of {len(leads)} (target: {LEAST_SHARE:.0%}).")
    print(f"Clearly better, by two standard errors: {sum(x > 2 * e for x, e in leads)}")
    print(f"Clearly worse: {sum(x < -2 * e for x, e in leads)}")
    claimed = fmean(each.verdict.cost for each in flagged)
    print(f"Mean cost: {claimed:.1f} as flagged, {fmean(x for x, _ in leads):.1f} as played out")
    return int(share < LEAST_SHARE)


if __name__ == "__main__":
    sys.exit(main())
