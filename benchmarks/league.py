"""Monday's draw of the league on a real server, on SQLite, and what it does to a bystander's moves.

A probe tries the database's write lock every few milliseconds. It sees transactions that follow
each other closely as one, so its figure is an upper bound. Exits with 1 if the target is missed.
"""

import argparse
import asyncio
import sqlite3
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness.caller import Caller
from benchmarks.harness.servers import load_average, our_server
from benchmarks.harness.tables import RealTable
from benchmarks.swiss import MOST_SECONDS_A_MOVE, beside

PROBE_SECONDS = 0.003
GIVE_UP_SECONDS = 60
# A group's wakeup is deleted when its tables are open.
LEFT = """SELECT (SELECT count(*) FROM league_application),
    (SELECT count(*) FROM tournaments_wakeup)"""
MADE = """SELECT (SELECT count(*) FROM tournaments_tournament),
    (SELECT count(*) FROM games_game WHERE origin = 'tournament')"""


def add_entrants(site: sqlite3.Connection, count: int) -> None:
    """Copies of the account `model`, whose draw is due."""
    model = site.execute("SELECT id FROM accounts_user WHERE username = 'model'").fetchone()[0]
    ids = [(model + 1 + number,) for number in range(count)]
    names = dict.fromkeys(["username", "name_key", "search_key"], "'entrant' || ?1")
    with site:
        for table, key in [("accounts_user", "id"), ("notifications_inbox", "user_id")]:
            columns = [row[1] for row in site.execute(f"PRAGMA table_info({table})")]
            values = ", ".join((names | {key: "?1"}).get(name, f'"{name}"') for name in columns)
            copy = f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {key} = {model}"
            site.executemany(copy, ids)
        site.executemany(
            "INSERT INTO league_application (user_id, entered_at, draw_at, postponed)"
            " VALUES (?, datetime(), datetime(), 0)",
            ids,
        )


def moments_unlocked(database: Path) -> Iterator[float]:
    """Until the draw ends."""
    with closing(sqlite3.connect(database, timeout=0, isolation_level=None)) as site:
        last, changed_at, looked_at = None, time.monotonic(), 0.0
        while last != (0, 0):
            time.sleep(PROBE_SECONDS)
            now = time.monotonic()
            if now - changed_at > GIVE_UP_SECONDS:
                raise SystemExit(f"The draw has stalled with {last} left.")
            try:
                site.executescript("BEGIN IMMEDIATE; ROLLBACK")
            except sqlite3.OperationalError:
                continue
            yield now
            if now - looked_at > 1:
                left, looked_at = site.execute(LEFT).fetchone(), now
                last, changed_at = left, changed_at if left == last else now


async def measure(port: int, database: Path, entrants: int) -> bool:
    table = await RealTable.open(port, 0)
    await Caller.sign_up(port, "model")
    delays: dict[str, list[float]] = {"quiet": [], "during the draw": []}
    await beside(table, asyncio.sleep(3), delays["quiet"])
    with closing(sqlite3.connect(database)) as site:
        add_entrants(site, entrants)
        for _ in range(10 * GIVE_UP_SECONDS):
            if site.execute("SELECT max(rating) FROM league_application").fetchone()[0] is not None:
                break
            await asyncio.sleep(0.1)
        probe = asyncio.ensure_future(asyncio.to_thread(lambda: list(moments_unlocked(database))))
        seconds = await beside(table, probe, delays["during the draw"])
        groups, hands = site.execute(MADE).fetchone()
    await table.close()
    longest = max(later - earlier for earlier, later in pairwise(probe.result()))
    print(f"{entrants} entrants: {groups} groups and {hands} hands in {seconds:.0f} s")
    print(f"  longest transaction: at most {1000 * longest:.0f} ms")
    for name, times in delays.items():
        median, worst = 1000 * statistics.median(times), 1000 * max(times)
        print(f"  {len(times)} moves {name}: median {median:.1f} ms, worst {worst:.0f} ms")
    return max(delays["during the draw"]) > MOST_SECONDS_A_MOVE


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=10_000, help="default: 10,000")
    entrants = parser.parse_args().entrants
    with TemporaryDirectory() as data_dir, our_server(data_dir) as server:
        missed = asyncio.run(measure(server.port, Path(data_dir, "chinchon.sqlite3"), entrants))
    print(load_average())
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
