"""Runs Django's WSGI handler in a fixed pool of threads, with one hand-over each way.

A thread gets the whole request and returns the whole answer, so it never waits for a caller.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection

from chinchon_site.core.asgi import Message, Send

# Threads that run at once pass Python's lock back and forth at every query, and SQLite has one
# writer anyway. So a request there runs alone, unless it takes longer than this.
SQLITE_HEAD_START_SECONDS = 0.015


class Pool:
    def __init__(self, threads: int) -> None:
        self._handler = WSGIHandler()
        self._head_start = SQLITE_HEAD_START_SECONDS if connection.vendor == "sqlite" else 0
        self._entrance = asyncio.Lock()
        # The thread that was used last goes first: its database connection has the pages cached.
        self._idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
        for _ in range(threads):
            self._idle.put_nowait(ThreadPoolExecutor(1, "http"))

    async def answer(self, scope: Message, body: bytes, send: Send) -> None:
        async with self._entrance:
            thread = await self._idle.get()
            work = asyncio.get_running_loop().run_in_executor(thread, self._run, scope, body)
            work.add_done_callback(lambda _: self._idle.put_nowait(thread))
            if self._head_start:
                await asyncio.wait([work], timeout=self._head_start)
        start, content = await work
        await send(start)
        await send({"type": "http.response.body", "body": content})

    def _run(self, scope: Message, body: bytes) -> tuple[Message, bytes]:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
                for name, value in headers
            ]

        environ: Any = build_environ(scope, BytesIO(body))  # type: ignore[arg-type]
        # Without a length, WSGI would read a chunked body as empty.
        environ["CONTENT_LENGTH"] = str(len(body))
        response: Any = self._handler(environ, start_response)
        try:
            return start, b"".join(response)
        finally:
            response.close()
