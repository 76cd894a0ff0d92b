"""A bare HTTP client. It shares the machine with the server, and httpx would cost as much."""

import asyncio
import json
import re
import time
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.harness.servers import HOST

# uvicorn closes a connection that has been idle for five seconds.
REUSE_SECONDS = 3
PASSWORD = "una baraja de cuarenta"


class Throttled(RuntimeError):
    """The server answered 429."""


class Caller:
    def __init__(self, port: int, authorization: str = "", source: str = HOST) -> None:
        """`source` is the loopback address that its calls come from."""
        self._port, self._source = port, (source, 0)
        self._headers = {"Authorization": authorization} if authorization else {}
        self._link: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._used_at = 0.0

    @classmethod
    async def sign_up(cls, port: int, name: str) -> "Caller":
        stranger, account = cls(port), {"username": name, "password": PASSWORD}
        token = (await stranger.call("POST", "/api/v1/accounts/", account))["token"]
        stranger.hang_up()
        return cls(port, f"Bearer {token}")

    async def use_a_cookie(self, name: str) -> None:
        """Signs in as a browser does, and from then on calls as the site's own pages do."""
        site = f"http://{HOST}:{self._port}"
        async with httpx.AsyncClient(base_url=site, trust_env=False) as browser:
            token = (await browser.get("/login/")).cookies["csrftoken"]
            form = {"login": name, "password": PASSWORD, "csrfmiddlewaretoken": token}
            cookies = (await browser.post("/login/", data=form)).cookies
        self._headers = {
            "Cookie": "; ".join(map("=".join, cookies.items())),
            "X-CSRFToken": cookies["csrftoken"],
            "Origin": site,
        }

    async def call(self, method: str, path: str, body: object = None, key: str = "") -> Any:
        """The answer's JSON. Anything but success ends the benchmark."""
        reader, writer = await self._connected()
        writer.write(self._request(method, path, body, {"Idempotency-Key": key} if key else {}))
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"(?i)content-length: (\d+)", head)
        answer = await reader.readexactly(int(length[1]) if length else 0)
        self._used_at = time.monotonic()
        if not head.startswith(b"HTTP/1.1 2"):
            error = Throttled if head.startswith(b"HTTP/1.1 429") else RuntimeError
            raise error(f"{method} {path}: {head[:12]!r} {answer!r}")
        return json.loads(answer) if answer else None

    async def fetch(self, method: str, path: str, body: object = None) -> int:
        """The status. It uses a connection of its own, and reads and drops the whole answer."""
        reader, writer = await self._open()
        try:
            writer.write(self._request(method, path, body, {"Connection": "close"}))
            status = (await reader.readline())[9:12]
            while await reader.read(2**16):
                pass
            return int(status or 0)
        finally:
            writer.close()

    async def socket(self, path: str) -> ClientConnection:
        address = f"ws://{HOST}:{self._port}/ws/v1/{path}"
        return await connect(
            address,
            additional_headers=self._headers,
            proxy=None,
            ping_interval=None,
            open_timeout=60,
        )

    def hang_up(self) -> None:
        if self._link:
            self._link[1].close()
        self._link = None

    async def _connected(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        if time.monotonic() - self._used_at > REUSE_SECONDS:
            self.hang_up()
        self._link = self._link or await self._open()
        return self._link

    async def _open(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        return await asyncio.open_connection(HOST, self._port, local_addr=self._source)

    def _request(self, method: str, path: str, body: object, more: dict[str, str]) -> bytes:
        content = b"" if body is None else json.dumps(body).encode()
        headers = self._headers | {
            "Host": f"{HOST}:{self._port}",
            "Content-Type": "application/json",
            "Content-Length": str(len(content)),
            **more,
        }
        lines = [f"{method} {path} HTTP/1.1", *map(": ".join, headers.items()), "", ""]
        return "\r\n".join(lines).encode() + content
