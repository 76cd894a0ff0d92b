import os
from argparse import ArgumentParser, ArgumentTypeError
from math import ceil
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.arena.players import BUILT_IN, ArenaError, find_bot
from games.arena.series import Series
from games.arena.tally import Tally
from games.engine.rules import (
    ALLOWED,
    MOST_SEATS_WITH_ONE_DECK,
    PRESETS,
    InvalidRules,
    Rules,
    build_rules,
)
from games.engine.standings import SEAT_COUNTS
from games.play.rule_wording import as_text, from_text

INTERRUPTED = 130


class Command(BaseCommand):
    help = "Plays one bot against another, each deal from every seat, and prints how often it wins."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("bot", help=f"{', '.join(BUILT_IN)}, or your own as module:function")
        add("opponent", help="the same choices; it takes all the other seats")
        add("--games", type=_positive, default=2000, help="default 2000; rounded up to whole deals")
        add("--seats", type=int, choices=SEAT_COUNTS, default=2, help="default 2")
        add("--preset", type=str.lower, choices=PRESETS, default="tradicional")
        add("--rule", action="append", default=[], metavar="KEY=VALUE", help="may be repeated")
        add("--seed", type=int, default=0, help="default 0; the same seed gives the same deals")
        add("--processes", type=_positive, default=_cores(), help="default: one for each core")

    def handle(self, *args: Any, bot: str, opponent: str, seats: int, **options: Any) -> None:
        rules = _rules(options["preset"], options["rule"], seats)
        series, tally = Series(bot, opponent, seats, rules, options["seed"]), Tally(seats)
        deals = ceil(options["games"] / seats)
        try:
            find_bot(bot)
            find_bot(opponent)
            with tqdm(total=deals * seats, unit="game", disable=not options["verbosity"]) as bar:
                for result in series.play(deals, options["processes"]):
                    tally.merge(result)
                    bar.set_postfix_str(f"{bot} wins {tally.win_rate:.1%}", refresh=False)
                    bar.update(seats)
        except ArenaError as error:
            raise CommandError(error) from error
        except KeyboardInterrupt:
            if tally.games:
                self._report(series, tally)
            raise CommandError("Stopped early.", returncode=INTERRUPTED) from None
        self._report(series, tally)

    def _report(self, series: Series, tally: Tally) -> None:
        low, high = tally.interval()
        rivals = series.opponent if series.seats == 2 else f"{series.seats - 1} x {series.opponent}"
        self.stdout.write(
            f"{series.bot} won {tally.win_rate:.1%} of {tally.games} games against {rivals} "
            f"(95% interval {low:.1%} to {high:.1%}; equal players win {1 / series.seats:.1%})."
        )
        self.stdout.write(f"Seed {series.seed}, {tally.hands / tally.games:.1f} hands a game.")
        for name, timings in zip((series.bot, series.opponent), tally.timings, strict=True):
            if timings.ticks:
                self.stdout.write(
                    f"CPU a move, {name}: mean {timings.mean_ms():.2f} ms, "
                    f"99th percentile {timings.percentile_ms(99):.2f} ms."
                )


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _positive(text: str) -> int:
    if not text.strip().isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _rules(preset: str, settings: list[str], seats: int) -> Rules:
    pairs = (setting.partition("=") for setting in settings)
    changes = {key.strip().lower(): from_text(value) for key, _, value in pairs}
    try:
        return build_rules(preset, changes, seats)
    except InvalidRules as error:
        raise CommandError(" ".join(map(_rule_help, error.keys))) from error


def _rule_help(key: str) -> str:
    if key not in ALLOWED:
        return f"There is no rule {key!r}. The rules are {', '.join(ALLOWED)}."
    if key == "decks":
        return f"The rule decks can be 1 or 2. Over {MOST_SEATS_WITH_ONE_DECK} seats need 2."
    values = [as_text(choice) for choice in ALLOWED[key].choices]
    if span := ALLOWED[key].span:
        values.append(f"{span[0]} to {span[1]}")
    return f"The rule {key} can be {' or '.join(values)}."
