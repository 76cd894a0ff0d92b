"""Moves per server CPU-second, and the time from a move to the opponent's socket.

Ours runs beside stock Django and boardgame.io. Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import json
import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks.harness.servers import Server, load_average, our_server, stock_server
from benchmarks.harness.slices import (
    TABLES,
    THINK_MS,
    Playable,
    Slice,
    describe,
    median_of,
    play_slice,
)
from benchmarks.harness.tables import PageTable, RealTable, StockTable

LEAST_TIMES_STOCK = 4
LEAST_PAGE_SHARE = 0.8
MOST_TIMES_PEER_DELAY = 3
WARM_UP_SECONDS = 2
PERSON_MS = 500

Rival = tuple[str, Server, Sequence[Playable], int]


async def peer_slice(folder: Path, think_ms: int) -> Slice:
    """Its script has its own server, clients, warm-up and ten seconds of play."""
    process = await asyncio.create_subprocess_exec(
        "node", "bench.js", str(think_ms), cwd=folder, stdout=asyncio.subprocess.PIPE
    )
    output, _ = await process.communicate()
    return Slice(**json.loads(output.splitlines()[-1]))


async def measure(options: argparse.Namespace) -> dict[str, list[Slice]]:
    slices: dict[str, list[Slice]] = defaultdict(list)
    peer = options.references / "boardgameio"
    if not (has_peer := (peer / "node_modules").is_dir()):
        print(f"boardgame.io is left out: run `npm install` in {peer}.")
    async with AsyncExitStack() as running:
        stock = running.enter_context(stock_server(options.references))
        ruleless = [StockTable(stock.port, number) for number in range(TABLES)]
        rivals: list[Rival] = [("stock Django", stock, ruleless, options.think_ms)]
        server = running.enter_context(our_server())
        programs = [await RealTable.open(server.port, number) for number in range(TABLES)]
        pages = [await PageTable.open(server.port, number) for number in range(TABLES)]
        for table in programs + pages:
            running.push_async_callback(table.close)
        rivals += [
            ("ours", server, programs, options.think_ms),
            # The periodic jobs weigh more on fewer moves, so pages are compared at their own pace.
            ("ours, slowly", server, programs, PERSON_MS),
            ("ours, as a page", server, pages, PERSON_MS),
        ]
        for _name, server, playing, _think_ms in rivals:
            await play_slice(server, playing, WARM_UP_SECONDS)
        for _ in range(options.rounds):
            for name, server, playing, think_ms in rivals:
                slices[name].append(await play_slice(server, playing, options.seconds, think_ms))
            if has_peer:
                slices["boardgame.io"].append(await peer_slice(peer, options.think_ms))
    return slices


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--references", type=Path, required=True, help="holds stock_django.py and boardgameio/"
    )
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=10, help="of one slice")
    parser.add_argument("--think-ms", type=int, default=THINK_MS, help="between a game's moves")
    slices = asyncio.run(measure(parser.parse_args()))

    for name, measured in slices.items():
        print(describe(name, measured))
    ours, stock = median_of(slices["ours"]), median_of(slices["stock Django"])
    times_stock = ours.moves_per_cpu_second / stock.moves_per_cpu_second
    print(f"moves: {times_stock:.2f} times stock Django (target: {LEAST_TIMES_STOCK} or more)")
    page, slowly = median_of(slices["ours, as a page"]), median_of(slices["ours, slowly"])
    page_share = page.moves_per_cpu_second / slowly.moves_per_cpu_second
    print(f"page: {page_share:.2f} of the API at that pace (target: {LEAST_PAGE_SHARE} or more)")
    missed = times_stock < LEAST_TIMES_STOCK or page_share < LEAST_PAGE_SHARE
    if "boardgame.io" in slices:
        peer = median_of(slices["boardgame.io"])
        times_peer = ours.moves_per_cpu_second / peer.moves_per_cpu_second
        delay = ours.p50_ms / peer.p50_ms
        print(f"moves: {times_peer:.2f} times boardgame.io")
        print(f"delay: {delay:.2f} times boardgame.io (target: {MOST_TIMES_PEER_DELAY} or less)")
        missed |= delay > MOST_TIMES_PEER_DELAY
    print(load_average())
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
