"""Runs a bot's thinking where it holds up nobody's request."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import Any, TypeVar

from chinchon_site.core import jobs

Result = TypeVar("Result")


def think(function: Callable[..., Result], *arguments: Any, pool: str = "moves") -> Result:
    """Calls a function of games.bots in another process, one for each pool.

    In a thread it would share the interpreter's lock with every request.
    """
    try:
        return _ask(pool, function, *arguments)
    except BrokenProcessPool:
        _process.cache_clear()
        return _ask(pool, function, *arguments)


def _ask(pool: str, function: Callable[..., Result], *arguments: Any) -> Result:
    if jobs.stopping.is_set():
        raise jobs.Interrupted
    return _process(pool).submit(function, *arguments).result()


@cache
def _process(pool: str) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _serve_the_parent)


def _serve_the_parent() -> None:
    def end_with_it() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(5)
    threading.Thread(target=end_with_it, daemon=True).start()
