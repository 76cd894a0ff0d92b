"""The moves that have reached this process and are not dealt with. Clocks wait for them."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

TICK_SECONDS = 0.1
# Callers repeat a move that we could not take sooner than this.
REPEAT_SECONDS = 3

_arrivals: dict[object, float] = {}
_listened_until: float | None = None
# When moves began to fail, and when one last did.
_failing: tuple[float, float] | None = None


def caught_up_to() -> float:
    """The Unix time before which every move that arrived has been dealt with. From any thread."""
    now, failing = time.time(), _failing
    held = [failing[0]] if failing and now < failing[1] + REPEAT_SECONDS else []
    return min(now, _listened_until or now, *_arrivals.copy().values(), *held)


@contextmanager
def holding() -> Iterator[None]:
    key = object()
    _arrivals[key] = time.time()
    try:
        yield
    finally:
        del _arrivals[key]


def note_answer(status: int) -> None:
    """Call it while still holding."""
    global _failing
    if status == 503:
        _failing = caught_up_to(), time.time()
    elif status < 400:
        _failing = None


async def watch_the_loop() -> None:
    """While the event loop is held up, moves wait unseen in the system's buffers."""
    global _listened_until
    while True:
        before = time.time()
        await asyncio.sleep(TICK_SECONDS)
        _listened_until = before
