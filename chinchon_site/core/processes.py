"""Runs work in other processes, where it does not share the interpreter's lock with moves."""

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
    """Takes one call at a time. It starts when needed, and is replaced if it dies or hangs."""

    _running: tuple[BaseProcess, Connection] | None = None

    def __init__(self, patience_seconds: float, prepare: Callable[[], None] | None = None) -> None:
        self._patience_seconds, self._prepare = patience_seconds, prepare
        self._turn = threading.Lock()

    def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """The function must be safe to call twice."""
        with self._turn:
            try:
                result, error = self._ask(function, arguments)
            except (EOFError, OSError):
                result, error = self._ask(function, arguments)
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    def _ask(self, function: Callable[..., Any], arguments: Any) -> Any:
        if jobs.stopping.is_set():
            raise jobs.Interrupted
        process, pipe = self._running = self._running or self._start()
        watchdog = threading.Timer(self._patience_seconds, process.kill)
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
        process = context.Process(target=_serve, args=[theirs, self._prepare], daemon=True)
        with theirs:
            process.start()
        return process, ours


def kill_children() -> None:
    """A gentler signal would never reach one that is frozen."""
    for child in multiprocessing.active_children():
        child.kill()


def _serve(pipe: Connection, prepare: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(5)
    if prepare:
        prepare()
    with suppress(EOFError, OSError):  # The parent has ended.
        while True:
            function, arguments = pipe.recv()
            try:
                answer: tuple[Any, Exception | None] = function(*arguments), None
            except Exception as error:
                answer = None, error
            pipe.send(answer)
