"""What idle sockets cost: memory each, and the speed of moves beside them.

Two servers take turns, one of them holding the sockets. Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import resource
import sys
import time
from itertools import cycle, islice

from websockets.asyncio.client import ClientConnection
from websockets.protocol import State

from benchmarks.harness.caller import Caller
from benchmarks.harness.servers import Server, load_average, our_server
from benchmarks.harness.slices import TABLES, Slice, describe, median_of, play_slice
from benchmarks.harness.tables import GAMES, RealTable

MOST_KIB = 50
LEAST_SHARE_OF_SPEED = 0.8
IDLE_GAMES = 250
AT_ONCE = 10
WARM_UP_SECONDS = 3


async def idle_places(server: Server, tables: list[RealTable]) -> list[tuple[Caller, str]]:
    """What the pages open: half are at a table, with presence, and half follow an inbox."""
    places = []
    for table in islice(cycle(tables), IDLE_GAMES):
        host, guest = table.players
        game = (await host.call("POST", GAMES, {"seats": 2}))["id"]
        version = (await guest.call("POST", f"{GAMES}{game}/join/", {}))["version"]
        places += [
            (player, f"games/{game}/?after={version}&presence=1") for player in table.players
        ]
    readers = [await Caller.sign_up(server.port, f"idle{number}") for number in range(TABLES)]
    return places + [(reader, "me/?unread=true") for reader in islice(cycle(readers), len(places))]


async def open_sockets(places: list[tuple[Caller, str]], count: int) -> list[ClientConnection]:
    sockets: list[ClientConnection] = []
    wanted = islice(cycle(places), count)
    while batch := list(islice(wanted, AT_ONCE)):
        sockets += await asyncio.gather(*(caller.socket(path) for caller, path in batch))
    return sockets


async def measure(options: argparse.Namespace) -> bool:
    with our_server() as bare, our_server() as crowded:
        tables = {
            server: [await RealTable.open(server.port, number) for number in range(TABLES)]
            for server in (bare, crowded)
        }
        places = await idle_places(crowded, tables[crowded])
        for server in tables:
            await play_slice(server, tables[server], WARM_UP_SECONDS)
        memory_before = crowded.memory_kib()
        sockets = await open_sockets(places, options.sockets)

        # Each socket has timers, so its whole cost shows only over time.
        slices: dict[Server, list[Slice]] = {bare: [], crowded: []}
        resting = resting_cpu = 0.0
        for _ in range(options.rounds):
            began, cpu_before = time.monotonic(), crowded.cpu_seconds()
            slices[bare].append(await play_slice(bare, tables[bare], options.seconds))
            resting += time.monotonic() - began
            resting_cpu += crowded.cpu_seconds() - cpu_before
            slices[crowded].append(await play_slice(crowded, tables[crowded], options.seconds))
        kib = (crowded.memory_kib() - memory_before) / len(sockets)
        if closed := sum(socket.state is not State.OPEN for socket in sockets):
            raise SystemExit(f"{closed} sockets were closed.")
        for table in [*tables[bare], *tables[crowded]]:
            await table.close()

    print(describe("without", slices[bare]))
    print(describe(f"with {len(sockets):,}", slices[crowded]))
    without, beside = (median_of(slices[server]).moves_per_cpu_second for server in tables)
    print(f"memory: {kib:.1f} KiB a socket (target: {MOST_KIB} or less)")
    print(f"moves: {beside / without:.0%} of their speed (target: {LEAST_SHARE_OF_SPEED:.0%})")
    print(f"at rest with the sockets: {resting_cpu / resting:.1%} of a core; {load_average()}")
    return kib <= MOST_KIB and beside / without >= LEAST_SHARE_OF_SPEED


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sockets", type=int, default=5000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=20, help="of one slice")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    return int(not asyncio.run(measure(parser.parse_args())))


if __name__ == "__main__":
    sys.exit(main())
