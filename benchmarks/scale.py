"""The cost of the common requests on a site of a million games, beside one of a thousand.

Each site has a process of its own, and they take turns. Exits with 1 if the target is missed.
"""

import argparse
import os
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import django

from benchmarks.harness.servers import load_average, own_environment
from chinchon_site.operations.local_services import LocalPostgres

MOST_TIMES = 1.5
# With fewer players the rankings would have no full page in their depths.
SMALL_SITE = 1000, 250
# Of the daily deals. On the large site every player has entered.
FEW_ENTRANTS = 100
REPEATS = 5

_visitor: Any = None


def open_site(folder: Path, database_url: str, games: int, players: int) -> list[str]:
    """Runs in the site's process. Returns what can be timed."""
    global _visitor
    environment = own_environment()
    os.environ.clear()
    os.environ.update(
        environment,
        DJANGO_SETTINGS_MODULE="chinchon_site.settings",
        CHINCHON_DATA_DIR=str(folder),
        DATABASE_URL=database_url,
    )
    django.setup()
    from benchmarks.harness.visitor import Visitor

    entrants = FEW_ENTRANTS if (games, players) == SMALL_SITE else players
    _visitor = Visitor(games, players, entrants)
    return list(_visitor.actions)


def time_action(action: str) -> Any:
    return _visitor.time(action, REPEATS)


def compare(sites: list[ProcessPoolExecutor], action: str, rounds: int, clock: int) -> float:
    slices = [
        [site.submit(time_action, action).result()[clock] for site in sites]
        for _ in range(1 + rounds)
    ]
    small, large = map(statistics.median, zip(*slices[1:], strict=True))
    verdict = "" if large / small <= MOST_TIMES else "  missed"
    print(f"{action:<32}{small:9.2f}{large:9.2f}{large / small:7.2f}{verdict}", flush=True)
    return float(large / small)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--postgresql", action="store_true", help="starts one of its own")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the sites for the next run")
    parser.add_argument("--cpu", action="store_true", help="CPU time, which leaves out PostgreSQL")
    parser.add_argument("--only", default="", help="the rows whose names hold this text")
    options = parser.parse_args()

    with ExitStack() as stack:
        folder = options.keep or Path(stack.enter_context(TemporaryDirectory()))
        postgres = options.postgresql and stack.enter_context(LocalPostgres(folder / "postgres"))
        sites = []
        for games, players in (SMALL_SITE, (options.games, options.players)):
            name = f"games_{games}_players_{players}"
            site = stack.enter_context(ProcessPoolExecutor(1, get_context("spawn")))
            url = postgres.database(name) if postgres else ""
            actions = site.submit(open_site, folder / name, url, games, players).result()
            sites.append(site)
        actions = [action for action in actions if options.only in action]
        print(f"{'milliseconds, by stored games':<32}{SMALL_SITE[0]:9}{options.games:9}  times")
        ratios = [compare(sites, action, options.rounds, int(options.cpu)) for action in actions]
    print(f"target: {MOST_TIMES} times or less; {load_average()}")
    return int(max(ratios) > MOST_TIMES)


if __name__ == "__main__":
    sys.exit(main())
