"""The time of the home, lobby and my games pages, beside 0.2.0's. Exits with 1 on a missed target.

The site is that of `crowds`: 60 open tables, and 100 games of which the reader plays 10.
"""

import argparse
import asyncio
import statistics
import sys
import time
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.crowds import Site
from benchmarks.harness.servers import ROOT, load_average

MOST_SHARE = 0.5
PAGES = ("/", "/lobby/", "/games/")


async def milliseconds(site: Site, path: str) -> float:
    began = time.perf_counter()
    assert await site.people["reader"].fetch("GET", path) == 200
    return 1000 * (time.perf_counter() - began)


async def measure(baseline: Path, rounds: int) -> bool:
    missed = False
    async with AsyncExitStack() as running:
        sites = [
            Site(each, running.enter_context(TemporaryDirectory()), 0) for each in (ROOT, baseline)
        ]
        for site in sites:
            await site.fill()
        for site in sites:
            await running.enter_async_context(site.serving())
        for path in PAGES:
            pairs = [[await milliseconds(site, path) for site in sites] for _ in range(rounds)]
            new, old = map(statistics.median, zip(*pairs, strict=True))
            print(
                f"{path:<8} {new:.0f} ms, against {old:.0f}: {new / old:.2f} (target: {MOST_SHARE})"
            )
            missed |= new / old > MOST_SHARE
    return missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path, help="a checkout of 0.2.0")
    parser.add_argument("--rounds", type=int, default=200)
    options = parser.parse_args()
    missed = asyncio.run(measure(options.baseline, options.rounds))
    print(load_average())
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
