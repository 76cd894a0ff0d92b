"""How long people wait for thinking bots on `serve --full`, alone and in a crowd.

Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import json
import random
import re
import sys
import time
from collections import Counter
from contextlib import suppress
from statistics import median, quantiles
from typing import Any

from benchmarks.harness.caller import Caller
from benchmarks.harness.servers import Server, full_server, load_average
from benchmarks.harness.tables import GAMES, choose_move

MOST_TIMES_QUIET = 5
# For each load: how many people play, and the call that deals each of them a game.
LOADS = {
    "daily": (200, "/api/v1/contests/daily/play/", {}),
    "experts": (40, GAMES, {"seats": 8, "bots": ["expert"] * 7}),
}
# A process belongs to the first of these that its command line matches.
PARTS = {
    "thinking": "spawn_main",
    "workers": " worker ",
    "web": " serve ",
    "PostgreSQL": "postgres",
}


class Player:
    """A guest with an address of their own, who hears of the bots' moves as the page does."""

    def __init__(self, port: int, number: int, load: str) -> None:
        self._port, self._load, self._rng = port, load, random.Random(number)
        self._address = f"127.0.{1 + number // 250}.{1 + number % 250}"

    async def sit_down(self) -> None:
        guest = await Caller(self._port, "", self._address).call("POST", "/api/v1/guests/")
        self._caller = Caller(self._port, f"Bearer {guest['token']}", self._address)
        self._view: dict[str, Any] = await self._caller.call("POST", *LOADS[self._load][1:])
        self._socket = await self._caller.socket(
            f"games/{self._view['id']}/?after={self._view['version']}&presence=1&view=1"
        )
        await self._wait_for_the_bots()

    async def play(self, pause: float, waits: list[float]) -> None:
        """Notes the seconds from sending a turn's last move to seeing the bots' turns over."""
        await asyncio.sleep(self._rng.uniform(0, 2 * pause))
        while True:
            if self._view["status"] != "playing":
                await self.leave()
                await self.sit_down()
            move, began = choose_move(self._view, self._rng), time.perf_counter()
            self._view = await self._caller.call("POST", f"{GAMES}{self._view['id']}/moves/", move)
            if self._view["turn"]:
                await self._wait_for_the_bots()
                waits.append(time.perf_counter() - began)
            await asyncio.sleep(self._rng.uniform(pause / 2, 3 * pause / 2))

    async def leave(self) -> None:
        self._socket.transport.abort()
        self._caller.hang_up()

    async def _wait_for_the_bots(self) -> None:
        while self._view["turn"]:
            view = json.loads(await self._socket.recv()).get("view")
            if view and view["version"] > self._view["version"]:
                self._view = view


async def play(players: list[Player], pause: float, seconds: float) -> list[float]:
    waits: list[float] = []
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await asyncio.gather(*(player.play(pause, waits) for player in players))
    for player in players:
        await player.leave()
    return waits


async def seat(port: int, numbers: range, load: str) -> list[Player]:
    players = [Player(port, number, load) for number in numbers]
    for start in range(0, len(players), 10):
        await asyncio.gather(*(player.sit_down() for player in players[start : start + 10]))
    return players


def cpu_seconds(servers: list[Server]) -> Counter[str]:
    used: Counter[str] = Counter()
    for process in servers + [each for server in servers for each in server.descendants()]:
        with suppress(OSError):  # It has ended.
            part = next((name for name in PARTS if PARTS[name] in process.command()), "the rest")
            used[part] += process.cpu_seconds()  # type: ignore[assignment]
    return used


async def measure(servers: list[Server], load: str, options: argparse.Namespace) -> bool:
    port, count = servers[0].port, round(LOADS[load][0] * options.crowd)
    await play(await seat(port, range(4), load), 0.05, 3)  # Starts the processes that think.
    quiet = median(await play(await seat(port, range(1), load), 0.2, options.seconds / 2))
    players = await seat(port, range(count), load)
    before = cpu_seconds(servers)
    waits = await play(players, options.pause, options.seconds)
    used, times = cpu_seconds(servers) - before, median(waits) / quiet
    costs = (f"{part} {1000 * cpu / len(waits):.1f}" for part, cpu in used.most_common())
    print(
        f"{load}, {count} people: median {1000 * median(waits):.0f} ms, {times:.1f} times the quiet"
        f" {1000 * quiet:.0f} ms{'  missed' * (times > MOST_TIMES_QUIET)}\n"
        f"  95th percentile {1000 * quantiles(waits, n=20)[-1]:.0f} ms,"
        f" {len(waits) / options.seconds:.1f} rounds a second\n"
        f"  ms of CPU a round, with the person's two moves: {', '.join(costs)}",
        flush=True,
    )
    return times > MOST_TIMES_QUIET


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=30, help="of one load")
    parser.add_argument("--only", default="", help=f"a pattern for these: {', '.join(LOADS)}")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--pause", type=float, default=2, help="mean seconds before a move")
    parser.add_argument("--crowd", type=float, default=1, help="multiplies the number of people")
    options = parser.parse_args()
    with full_server(options.workers) as servers:
        loads = [load for load in LOADS if re.search(options.only, load)]
        missed = [asyncio.run(measure(servers, load, options)) for load in loads]
    print(load_average())
    return int(any(missed))


if __name__ == "__main__":
    sys.exit(main())
