"""Tracks the moves that this process has received but not yet handled.

No turn times out past the oldest of them, so that a slow server costs no player their turn.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

TICK_SECONDS = 0.1
# A client retries a move that got 503 within this time, so clocks wait that long.
RETRY_SECONDS = 3

_arrivals: dict[object, float] = {}
_listened_until: float | None = None
# When moves began to fail, and when one last did.
_failing: tuple[float, float] | None = None


def caught_up_to() -> float:
    """The Unix time before which every move that arrived has been handled. Thread-safe."""
    now, failing = time.time(), _failing
    held = [failing[0]] if failing and now < failing[1] + RETRY_SECONDS else []
    return min(now, _listened_until or now, *_arrivals.copy().values(), *held)


@contextmanager
def pending_move() -> Iterator[None]:
    key = object()
    _arrivals[key] = time.time()
    try:
        yield
    finally:
        del _arrivals[key]


def note_answer(status: int) -> None:
    """Call it inside `pending_move`, so that a failed move's arrival time is kept."""
    global _failing
    if status == 503:
        _failing = caught_up_to(), time.time()
    elif status < 400:
        _failing = None


async def watch_the_loop() -> None:
    """Notes when the event loop last ran: while it is blocked, moves wait unread in sockets."""
    global _listened_until
    while True:
        before = time.time()
        await asyncio.sleep(TICK_SECONDS)
        _listened_until = before
