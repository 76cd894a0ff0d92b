"""The time of the home, lobby and my games pages.

The site is that of `crowds`: 60 open tables, and 100 games of which the reader plays 10.
"""

import argparse
import asyncio
import statistics
import time
from tempfile import TemporaryDirectory

from benchmarks.crowds import Site
from benchmarks.harness.servers import load_average

PAGES = ("/", "/lobby/", "/games/")


async def milliseconds(site: Site, path: str) -> float:
    began = time.perf_counter()
    assert await site.people["reader"].fetch("GET", path) == 200
    return 1000 * (time.perf_counter() - began)


async def measure(rounds: int) -> None:
    with TemporaryDirectory() as data_dir:
        site = Site(data_dir, 0)
        await site.fill()
        async with site.serving():
            for path in PAGES:
                times = [await milliseconds(site, path) for _ in range(rounds)]
                print(f"{path:<8} {statistics.median(times):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    asyncio.run(measure(parser.parse_args().rounds))
    print(load_average())


if __name__ == "__main__":
    main()
