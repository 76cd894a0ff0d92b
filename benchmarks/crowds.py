"""A bystander's moves, and the server's memory and CPU, under each kind of crowd.

Every load gets a newly started server, on SQLite. The last are those of `dearest_minute`.
Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import multiprocessing
import random
import re
import statistics
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import dearest_minute
from benchmarks.harness import veterans
from benchmarks.harness.caller import Caller
from benchmarks.harness.loads import Crowd
from benchmarks.harness.servers import Server, load_average, our_server
from benchmarks.harness.tables import GAMES, RealTable, choose_move

MOST_TIMES_QUIET, MOST_SECONDS, MOST_MEGABYTES = 10, 1, 250
MOST_CPU_A_WATCHED_MOVE, MOST_CORES_FOR_A_LOBBY = 0.1, 0.2
GIVE_UP_SECONDS = 8
PASTS = {"middling": 500, "veteran": 5000}
RECORDS = "/api/v1/players/veteran/games/records/"


@dataclass
class Observed:
    delays: list[float] = field(default_factory=list)
    megabytes: float = 0
    cpu_seconds: float = 0
    seconds: float = 0


def stand_by(players: list[Caller], pipe: Connection) -> None:
    """Moves five times a second until told to stop. In its own process, away from the crowd."""

    async def play() -> None:
        table, delays = RealTable(players, random.Random(1)), []
        await table.start_a_game()
        pipe.send(None)
        while not pipe.poll():
            try:
                delays.append(await asyncio.wait_for(table.move(), GIVE_UP_SECONDS))
            except TimeoutError:
                delays.append(GIVE_UP_SECONDS)
                break
            await asyncio.sleep(0.2)
        pipe.send(delays)

    asyncio.run(play())


class Site:
    server: Server

    def __init__(self, data_dir: str, seconds: float) -> None:
        self.data_dir, self.seconds = data_dir, seconds
        self.people: dict[str, Caller] = {}

    async def fill(self) -> None:
        with our_server(self.data_dir) as server:
            self.port = server.port
            for name in ("ana", "luis", "eva", "pepe", "reader", *PASTS):
                self.people[name] = await Caller.sign_up(server.port, name)
            await self.people["reader"].use_a_cookie("reader")
            played = {name: await self._play(name, "eva", hands=2) for name in PASTS}
            for number in range(160):
                game = await self.people["eva"].call("POST", GAMES, {"seats": 2})
                if number < 100:
                    rival = self.people["reader" if number < 10 else "pepe"]
                    await rival.call("POST", f"{GAMES}{game['id']}/join/", {})
        for name, game in played.items():
            veterans.copy_game(self.data_dir, game["id"], PASTS[name] - 1, name)
            print(f"{name}: {PASTS[name]} games of {game['version']} events", flush=True)
        self.crowd = Crowd(self.port, self.seconds)

    async def _play(self, one: str, other: str, hands: int) -> Any:
        players, chance = [self.people[one], self.people[other]], random.Random(1)
        view = await players[0].call("POST", GAMES, {"seats": 2, "rules": {"hands": hands}})
        view = await players[1].call("POST", f"{GAMES}{view['id']}/join/", {})
        while view["status"] == "playing":
            if view["version"] > 160:
                return await players[0].call(
                    "POST", f"{GAMES}{view['id']}/moves/", {"type": "resign"}
                )
            path = f"{GAMES}{view['id']}/moves/"
            view = await players[view["turn"]].call("POST", path, choose_move(view, chance))
        return view

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        with our_server(self.data_dir, self.port) as self.server:
            for person in self.people.values():
                person.hang_up()
            yield

    async def observe(self, load: Awaitable[object], most_seconds: float = 0) -> Observed:
        ours, theirs = multiprocessing.Pipe()
        players = [self.people["ana"], self.people["luis"]]
        bystander = multiprocessing.get_context("spawn").Process(
            target=stand_by, args=[players, theirs], daemon=True
        )
        bystander.start()
        await asyncio.to_thread(ours.recv)
        seen, began = Observed(), time.monotonic()
        memory, cpu = self._total(Server.memory_kib), self._total(Server.cpu_seconds)
        running = asyncio.ensure_future(load)
        end = began + (most_seconds or self.seconds + GIVE_UP_SECONDS)
        while not running.done() and time.monotonic() < end:
            seen.megabytes = max(seen.megabytes, (self._total(Server.memory_kib) - memory) / 1024)
            await asyncio.wait([running], timeout=0.1)
        seen.cpu_seconds = self._total(Server.cpu_seconds) - cpu
        seen.seconds = time.monotonic() - began
        ours.send(None)
        seen.delays = await asyncio.to_thread(ours.recv)
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
        return seen

    def _total(self, measure: Callable[[Server], float]) -> float:
        return sum(map(measure, self.server.family()))

    async def lobby(self, count: int) -> Observed:
        async with self.crowd.in_the_lobby(count):
            return await self.observe(
                self.crowd.fill_tables(self.people["eva"], self.people["pepe"])
            )

    async def watched(self) -> Observed:
        """The watched table makes one move a second."""
        table = RealTable([self.people["eva"], self.people["pepe"]], random.Random(1))
        await table.start_a_game()
        async with self.crowd.watching(500, table.view["id"], table.view["version"]):
            await asyncio.sleep(1)
            seen = await self.observe(self.crowd.repeat(table.move, 1))
        await table.close()
        return seen


def loads(site: Site) -> dict[str, Callable[[], Awaitable[Observed]]]:
    """In an order in which none spoils the site for the next."""
    crowd, people = site.crowd, site.people
    return {
        "quiet": lambda: site.observe(asyncio.sleep(site.seconds)),
        "8 CSV downloads": lambda: site.observe(crowd.csv_downloads("veteran")),
        "8 record downloads": lambda: site.observe(crowd.downloads(RECORDS)),
        "records of 5,000 games": lambda: site.observe(people["reader"].fetch("GET", RECORDS), 300),
        "300 in the lobby": lambda: site.lobby(300),
        "1,000 in the lobby": lambda: site.lobby(1000),
        "24 sign-ins": lambda: site.observe(crowd.sign_ins("eva"), 30),
        "export of 500 games": lambda: site.observe(crowd.export(people["middling"]), 60),
        "export of 5,000 games": lambda: site.observe(crowd.export(people["veteran"]), 300),
        "500 spectators": site.watched,
        "long lists": lambda: site.observe(crowd.long_lists()),
        "purge of old rows": lambda: site.observe(asyncio.sleep(site.seconds)),
        "deleting a veteran": lambda: site.observe(crowd.deletion(people["veteran"])),
    }


def report(name: str, seen: Observed, quiet: Observed) -> bool:
    """Prints a row, and says whether it missed a target."""
    median, worst = statistics.median(seen.delays), max(seen.delays)
    times = median / statistics.median(quiet.delays)
    cores = seen.cpu_seconds / seen.seconds - quiet.cpu_seconds / quiet.seconds
    most_cores = {
        "500 spectators": MOST_CPU_A_WATCHED_MOVE,
        "1,000 in the lobby": MOST_CORES_FOR_A_LOBBY,
    }.get(name, cores)
    missed = times > MOST_TIMES_QUIET or worst > MOST_SECONDS or cores > most_cores
    missed |= seen.megabytes > MOST_MEGABYTES
    print(
        f"  {name:<22} median {1000 * median:6.1f} ms ({times:.1f} times quiet),"
        f" worst {1000 * worst:4.0f} ms, {seen.megabytes:+4.0f} MB, {cores:+.2f} cores"
        f" for {seen.seconds:.0f} s{'  missed' * missed}",
        flush=True,
    )
    return missed


async def measure(options: argparse.Namespace) -> bool:
    missed, quiet = False, None
    with TemporaryDirectory() as data_dir:
        site = Site(data_dir, options.seconds)
        await site.fill()
        for name, load in loads(site).items():
            if not (name == "quiet" or re.search(options.only, name)):
                continue
            if name == "purge of old rows":  # A server purges as it starts.
                veterans.add_expired_keys(data_dir, 200_000)
            async with site.serving():
                seen = await load()
            missed |= report(name, seen, quiet := quiet or seen)
    return missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=6, help="of one load")
    parser.add_argument("--only", default="", help="a pattern for the names of the loads")
    options = parser.parse_args()
    missed = asyncio.run(measure(options))
    missed |= asyncio.run(dearest_minute.measure(options.only))
    print(load_average())
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
