"""Runs work in other processes, where it does not compete with moves for the GIL."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from chinchon_site.core import jobs

Result = TypeVar("Result")


class ChildProcess:
    """Takes one call at a time. It starts when needed, and is replaced if it dies or hangs.

    Pebble and `concurrent.futures` would not do: neither replaces a process that froze while idle.
    """

    _running: tuple[BaseProcess, Connection] | None = None

    def __init__(self, timeout: float, initializer: Callable[[], None] | None = None) -> None:
        self._timeout, self._initializer = timeout, initializer
        self._lock = threading.Lock()

    def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """The function must be safe to call twice: if the process fails, a new one retries it."""
        with self._lock:
            try:
                result, error = self._call_once(function, arguments)
            except (EOFError, OSError):
                result, error = self._call_once(function, arguments)
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    def _call_once(self, function: Callable[..., Any], arguments: Any) -> Any:
        if jobs.stopping.is_set():
            raise jobs.Interrupted
        process, pipe = self._running = self._running or self._start()
        watchdog = threading.Timer(self._timeout, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            pipe.send((function, arguments))
            return pipe.recv()
        except BaseException:
            process.kill()
            self._running = None
            raise
        finally:
            watchdog.cancel()

    def _start(self) -> tuple[BaseProcess, Connection]:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=[theirs, self._initializer], daemon=True)
        with theirs:
            process.start()
        return process, ours


def kill_children() -> None:
    """Uses SIGKILL, because a frozen process does not act on SIGTERM."""
    for child in multiprocessing.active_children():
        child.kill()


def _serve(pipe: Connection, initializer: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(5)
    if initializer:
        initializer()
    with suppress(EOFError, OSError):  # The parent has ended.
        while True:
            function, arguments = pipe.recv()
            try:
                answer: tuple[Any, Exception | None] = function(*arguments), None
            except Exception as error:
                answer = None, error
            pipe.send(answer)
