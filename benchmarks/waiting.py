"""The speed of moves beside calls with `wait=`, each made again as soon as it is answered.

Two servers take turns, one of them holding the calls. Exits with 1 if the target is missed.
"""

import argparse
import asyncio
import copy
import resource
import sys
from itertools import cycle, islice
from pathlib import Path

from benchmarks.harness.caller import Caller
from benchmarks.harness.servers import Server, load_average, our_server
from benchmarks.harness.slices import TABLES, Slice, describe, median_of, play_slice
from benchmarks.harness.tables import RealTable
from benchmarks.sockets import LEAST_SHARE_OF_SPEED, WARM_UP_SECONDS, idle_places

WAIT = 60
BETWEEN_ARRIVALS = 0.004


async def keep_waiting(caller: Caller, socket_path: str, first: float) -> None:
    """Follows by HTTP what that socket would."""
    place, _mark, query = socket_path.partition("?")
    route = "notifications/?" if place == "me/" else f"{place}events/?{query}&"
    seconds = first
    while True:
        answer = await caller.call("GET", f"/api/v1/{route}wait={seconds:.2f}")
        assert not answer["results"]
        seconds = WAIT


def threads_of(server: Server) -> int:
    return len(list(Path(f"/proc/{server.pid}/task").iterdir()))


async def measure(options: argparse.Namespace) -> bool:
    with our_server() as bare, our_server() as crowded:
        tables = {
            server: [await RealTable.open(server.port, number) for number in range(TABLES)]
            for server in (bare, crowded)
        }
        places = await idle_places(crowded, tables[crowded])
        for server in tables:
            await play_slice(server, tables[server], WARM_UP_SECONDS)
        memory, threads = crowded.memory_kib(), threads_of(crowded)
        calls = []
        for number, (caller, path) in enumerate(islice(cycle(places), options.calls)):
            # Their ends are spread over the minute, as they would come to be.
            first = WAIT * (1 - number * 0.618 % 1)
            caller.hang_up()  # So that the copy opens a connection of its own.
            calls.append(asyncio.create_task(keep_waiting(copy.copy(caller), path, first)))
            await asyncio.sleep(BETWEEN_ARRIVALS)
        kib = (crowded.memory_kib() - memory) / options.calls

        slices: dict[Server, list[Slice]] = {bare: [], crowded: []}
        for _ in range(options.rounds):
            for server in tables:
                slices[server].append(await play_slice(server, tables[server], options.seconds))
        more_threads = threads_of(crowded) - threads
        for call in calls:
            if call.done():
                call.result()
            call.cancel()
        await asyncio.gather(*(table.close() for table in [*tables[bare], *tables[crowded]]))

    print(describe("without", slices[bare]))
    print(describe(f"with {options.calls:,}", slices[crowded]))
    without, beside = (median_of(slices[server]).moves_per_cpu_second for server in tables)
    print(f"moves: {beside / without:.0%} of their speed (target: {LEAST_SHARE_OF_SPEED:.0%})")
    print(f"{kib:.1f} KiB a call, {more_threads} more threads; {load_average()}")
    return beside / without >= LEAST_SHARE_OF_SPEED


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=4, help="of one slice")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    return int(not asyncio.run(measure(parser.parse_args())))


if __name__ == "__main__":
    sys.exit(main())
