"""The threads of one workload, and the requests that wait for them."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from chinchon_site.core.processes import ChildProcess

Result = TypeVar("Result")


class Pool:
    """Runs calls in its threads, or through them in `process`.

    Threads that run at once waste time passing the GIL back and forth. So each call runs alone for
    its first `head_start` seconds, and `before` can delay it in favour of another pool.

    Only `share` calls of one address enter the queue at a time, so it cannot crowd out another.
    """

    def __init__(
        self,
        threads: int,
        head_start: float = 0,
        before: Callable[[], Awaitable[None]] | None = None,
        process: ChildProcess | None = None,
        share: int = 0,
    ) -> None:
        self.process, self._head_start, self._before = process, head_start, before
        self._start_lock = asyncio.Lock()
        self._share_size = share or max(1, threads // 2)
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        # The thread that was used last goes first: its database connection has the pages cached.
        self._idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
        for _ in range(threads):
            self._idle.put_nowait(ThreadPoolExecutor(1, "http"))

    async def run(
        self,
        function: Callable[..., Result],
        *arguments: Any,
        gone: asyncio.Future[Any] | None = None,
        address: str = "",
    ) -> Result | None:
        """Skips the call and returns None if `gone` is done before a thread is free."""
        if self.process:
            function = partial(self.process.call, function)
        share = address and self._shares.setdefault(address, asyncio.Semaphore(self._share_size))
        async with share or nullcontext():
            return await self._run(partial(function, *arguments), gone)

    async def _run(
        self, call: Callable[[], Result], gone: asyncio.Future[Any] | None
    ) -> Result | None:
        async with self._start_lock:
            if self._before:
                await self._before()
            thread = await self._idle.get()
            if gone and gone.done():
                self._idle.put_nowait(thread)
                return None
            work = asyncio.get_running_loop().run_in_executor(thread, call)
            work.add_done_callback(lambda _: self._idle.put_nowait(thread))
            if self._head_start:
                await asyncio.wait([work], timeout=self._head_start)
        return await work
