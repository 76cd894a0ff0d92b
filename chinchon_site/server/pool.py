"""Runs Django's WSGI handler in a fixed pool of threads, with one hand-over each way.

A thread gets the whole request and returns the whole answer, so it never waits for a caller.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

from accounts.base.asgi import Message, Send


class Pool:
    def __init__(self, threads: int) -> None:
        self._handler = WSGIHandler()
        self._threads = ThreadPoolExecutor(threads, "http")

    async def answer(self, scope: Message, body: bytes, send: Send) -> None:
        loop = asyncio.get_running_loop()
        start, content = await loop.run_in_executor(self._threads, self._run, scope, body)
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
