"""One stretch of play on one server. Servers take turns, so that noise falls on all alike."""

import asyncio
import random
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from benchmarks.harness.servers import Server

TABLES = 20
THINK_MS = 100


class Playable(Protocol):
    async def move(self) -> float: ...


@dataclass(frozen=True)
class Slice:
    moves_per_cpu_second: float
    p50_ms: float
    p99_ms: float


async def play_slice(
    server: Server, tables: Sequence[Playable], seconds: float, think_ms: float = THINK_MS
) -> Slice:
    delays: list[float] = []
    end = time.monotonic() + seconds

    async def play(table: Playable) -> None:
        while time.monotonic() < end:
            await asyncio.sleep(think_ms / 1000 * random.uniform(0.5, 1.5))
            delays.append(1000 * await table.move())

    before = server.cpu_seconds()
    await asyncio.gather(*map(play, tables))
    spent = server.cpu_seconds() - before
    percentiles = statistics.quantiles(delays, n=100, method="inclusive")
    return Slice(len(delays) / spent, percentiles[49], percentiles[98])


def median_of(slices: Sequence[Slice]) -> Slice:
    return Slice(
        statistics.median(each.moves_per_cpu_second for each in slices),
        statistics.median(each.p50_ms for each in slices),
        statistics.median(each.p99_ms for each in slices),
    )


def describe(name: str, slices: Sequence[Slice]) -> str:
    middle, rates = median_of(slices), sorted(each.moves_per_cpu_second for each in slices)
    return (
        f"{name:<20} {middle.moves_per_cpu_second:5.0f} moves a CPU-second"
        f" ({rates[0]:.0f} to {rates[-1]:.0f}),"
        f" median {middle.p50_ms:.1f} ms, 99th percentile {middle.p99_ms:.1f} ms"
    )
