"""What one address can cost a site in a minute with the rates on, and what bystanders notice.

Each minute gets a new site, on SQLite. Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import multiprocessing
import random
import re
import sqlite3
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TypeVar

from benchmarks.harness.caller import Caller
from benchmarks.harness.servers import Server, load_average, our_server
from benchmarks.harness.spoiler import spoil
from benchmarks.harness.tables import BotTable, RealTable

MOST_TIMES_QUIET, MOST_MEGABYTES = 3, 5
MINUTE, QUIET_SECONDS = 60, 10
AIMS = ("easy", "expert", "contests", "tournaments")
WORK = {
    "games_game": "bot_due_at",
    "contests_contest": "bots_due_at",
    "review_review": "due_at",
    "review_precision": "due_at",
}

Result = TypeVar("Result")


def stand_by(port: int, pipe: Connection) -> None:
    """Plays a rival and a bot, and answers each message with their delays since the last."""

    async def keep_timing(move: Callable[[], Awaitable[float]], delays: list[float]) -> None:
        while True:
            delays.append(await move())
            await asyncio.sleep(0.2)

    async def play() -> None:
        people = await RealTable.open(port, 1)
        bot = BotTable(await Caller.sign_up(port, "alone"), random.Random(1))
        await bot.reply()  # Starts the process that thinks.
        moves: list[float] = []
        replies: list[float] = []
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(keep_timing(people.move, moves))
            tasks.create_task(keep_timing(bot.reply, replies))
            while True:
                await asyncio.to_thread(pipe.recv)
                pipe.send((moves, replies))
                del moves[:], replies[:]

    asyncio.run(play())


async def timed(pipe: Connection, load: Awaitable[Result]) -> tuple[Result, list[list[float]]]:
    async def delays() -> list[list[float]]:
        pipe.send(None)
        return list(await asyncio.to_thread(pipe.recv))

    await delays()
    return await load, await delays()


def ask(data_dir: str, query: str) -> int:
    with closing(sqlite3.connect(next(Path(data_dir).glob("*.sqlite3")))) as site:
        return int(site.execute(query).fetchone()[0])


def bytes_stored(data_dir: str) -> int:
    pages = "pragma_page_count, pragma_freelist_count, pragma_page_size"
    return ask(data_dir, f"SELECT (page_count - freelist_count) * page_size FROM {pages}")


async def work_left_after_a_minute(data_dir: str) -> tuple[int, float]:
    """The rows that still wait for a job, and the seconds that it watched for none to be left."""
    counts = (f"(SELECT count({column}) FROM {table})" for table, column in WORK.items())
    query, began = f"SELECT {' + '.join(counts)}", time.monotonic()
    while (left := ask(data_dir, query)) and time.monotonic() < began + MINUTE:
        await asyncio.sleep(1)
    return left, time.monotonic() - began


async def measure_one(name: str, aim: str) -> bool:
    with TemporaryDirectory() as data_dir, our_server(data_dir=data_dir, rates=True) as server:
        ours, theirs = multiprocessing.Pipe()
        bystanders = multiprocessing.get_context("spawn").Process(
            target=stand_by, args=[server.port, theirs], daemon=True
        )
        with theirs:
            bystanders.start()
        _, quiet = await timed(ours, asyncio.sleep(QUIET_SECONDS))
        before, cpu = bytes_stored(data_dir), sum(map(Server.cpu_seconds, server.family()))
        granted, busy = await timed(ours, spoil(server.port, aim, MINUTE))
        bystanders.kill()
        left, waited = await work_left_after_a_minute(data_dir)
        megabytes = (bytes_stored(data_dir) - before) / 1e6
        cpu = sum(map(Server.cpu_seconds, server.family())) - cpu

    times = [median(loaded) / median(calm) for loaded, calm in zip(busy, quiet, strict=True)]
    missed = max(times) > MOST_TIMES_QUIET or left > 0 or megabytes > MOST_MEGABYTES
    print(f"  {name}{'  missed' * missed}")
    print(f"    granted: {', '.join(f'{count} {what}' for what, count in granted.items())}")
    for what, delays, ratio in zip(("a move", "a bot's reply"), busy, times, strict=True):
        print(
            f"    {what}: median {1000 * median(delays):.1f} ms ({ratio:.1f} times quiet),"
            f" worst {1000 * max(delays):.0f} ms"
        )
    print(
        f"    {megabytes:.1f} MB stored, {cpu:.0f} s of CPU, {left} jobs left {waited:.0f} s later",
        flush=True,
    )
    return missed


async def measure(only: str) -> bool:
    names = {f"dearest minute, {aim}": aim for aim in AIMS}
    return any([await measure_one(name, names[name]) for name in names if re.search(only, name)])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help=f"a pattern for these: {', '.join(AIMS)}")
    missed = asyncio.run(measure(parser.parse_args().only))
    print(load_average())
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
