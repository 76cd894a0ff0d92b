"""What crowds do to a site. Each load lasts some seconds, unless it says when it ends."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import dataclass

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from benchmarks.harness.caller import PASSWORD, Caller
from benchmarks.harness.tables import GAMES

SOCKETS_AT_ONCE = 20


@dataclass
class Crowd:
    port: int
    seconds: float

    async def csv_downloads(self, username: str) -> None:
        await self.downloads(f"/api/v1/players/{username}/games/csv/")

    async def downloads(self, path: str) -> None:
        async def download_and_hang_up() -> None:
            with suppress(TimeoutError):
                async with asyncio.timeout(2):
                    await Caller(self.port).fetch("GET", path)

        await asyncio.gather(*(download_and_hang_up() for _ in range(8)))
        await asyncio.sleep(self.seconds - 2)

    async def sign_ins(self, username: str, password: str = PASSWORD) -> None:
        """Ends when all are answered."""
        body = {"username": username, "password": password}
        await asyncio.gather(
            *(Caller(self.port).fetch("POST", "/api/v1/tokens/", body) for _ in range(24))
        )

    async def export(self, owner: Caller) -> None:
        """Ends with the file."""
        await owner.fetch("GET", "/api/v1/me/export/")

    async def long_lists(self) -> None:
        async def send() -> None:
            body = {"seats": 2, "bots": [0] * 21_000}
            await Caller(self.port).fetch("POST", "/api/v1/game-lengths/", body)

        await asyncio.gather(*(self.repeat(send, 0.1) for _ in range(4)))

    async def deletion(self, owner: Caller, password: str = PASSWORD) -> None:
        await owner.fetch("POST", "/api/v1/me/deletion/", {"password": password})
        await asyncio.sleep(self.seconds)

    async def fill_tables(self, host: Caller, guest: Caller) -> None:
        async def fill() -> None:
            game = await host.call("POST", GAMES, {"seats": 2})
            await guest.call("POST", f"{GAMES}{game['id']}/join/", {})

        await self.repeat(fill, 1)

    def in_the_lobby(self, count: int) -> AbstractAsyncContextManager[None]:
        return self._pages(count, "lobby/?page=lobby&language=es")

    def watching(self, count: int, game: str, version: int) -> AbstractAsyncContextManager[None]:
        return self._pages(count, f"games/{game}/?after={version}&presence=1&view=1")

    async def repeat(self, action: Callable[[], Awaitable[object]], every: float) -> None:
        end = time.monotonic() + self.seconds
        while time.monotonic() < end:
            await asyncio.gather(action(), asyncio.sleep(every))

    @asynccontextmanager
    async def _pages(self, count: int, socket_path: str) -> AsyncIterator[None]:
        async def follow(socket: ClientConnection) -> None:
            with suppress(ConnectionClosed):
                async for _message in socket:
                    pass

        sockets: list[ClientConnection] = []
        tasks: list[asyncio.Task[None]] = []
        try:
            while missing := min(SOCKETS_AT_ONCE, count - len(sockets)):
                opening = (Caller(self.port).socket(socket_path) for _ in range(missing))
                sockets += await asyncio.gather(*opening)
                tasks += [asyncio.create_task(follow(socket)) for socket in sockets[-missing:]]
            yield
        finally:
            for task in tasks:
                task.cancel()
            for socket in sockets:
                socket.transport.abort()
