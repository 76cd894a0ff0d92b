"""Carries the doorbell between processes, through the channel layer.

A process has one subscription and passes rings on to its own sockets, which never touch Redis.
"""

import asyncio
import logging
import secrets
from collections import deque
from contextlib import suppress
from typing import Any

from channels.layers import channel_layers

from chinchon_site.core import doorbell

logger = logging.getLogger(__name__)

GROUP = "doorbell"
PATIENCE_SECONDS = 2
RETRY_SECONDS = 0.5
# The layer reconnects without a word, so a process checks that it still hears itself.
ECHO_SECONDS = 0.5
# While Redis is away, sockets look in the database this often.
POLL_SECONDS = 2
MOST_WAITING = 10_000

Ring = tuple[str, doorbell.Hint | None]


class Relay:
    def __init__(self, loop: asyncio.AbstractEventLoop, *, has_sockets: bool) -> None:
        self._loop = loop
        self._has_sockets = has_sockets
        self._name = secrets.token_hex(8)
        self._waiting: deque[Ring] = deque(maxlen=MOST_WAITING)
        self._has_news = asyncio.Event()
        self._echo = asyncio.Event()
        self._in_doubt = asyncio.Event()
        self._away = False
        self._stopping = False

    def send(self, topic: str, hint: doorbell.Hint | None) -> None:
        """From any thread, without waiting."""
        self._loop.call_soon_threadsafe(self._queue, [(topic, hint)])

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._stay_connected())
            tasks.create_task(self._make_up_for_lost_rings())

    async def stop(self, running: asyncio.Task[None]) -> None:
        # The layer swallows a cancellation that comes while it is cleaning up after a failure.
        self._stopping = True
        running.cancel()
        await asyncio.wait([running], timeout=2 * PATIENCE_SECONDS)

    def _queue(self, rings: list[Ring]) -> None:
        self._waiting.extend(rings)
        self._has_news.set()

    async def _stay_connected(self) -> None:
        layer = channel_layers.make_backend("default")
        while not self._stopping:
            try:
                await self._use(layer)
            except Exception as error:
                if not self._away:
                    cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
                    logger.warning("Redis does not answer (%r). Moves go on without it.", cause)
                    self._in_doubt.set()
                self._away = True
            finally:
                try:
                    await asyncio.wait_for(layer.flush(), PATIENCE_SECONDS)
                except Exception:
                    layer = channel_layers.make_backend("default")
            await asyncio.sleep(RETRY_SECONDS)

    async def _use(self, layer: Any) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            channel = await layer.new_channel()
            if self._has_sockets:
                await layer.group_add(GROUP, channel)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen(layer, channel))
            await self._hear_echo(layer, channel)
            self._note_return()
            tasks.create_task(self._publish(layer))
            while True:
                await asyncio.sleep(ECHO_SECONDS)
                await self._hear_echo(layer, channel)

    def _note_return(self) -> None:
        if self._away:
            logger.warning("Redis is back.")
            # The others may not have subscribed again yet, so what waited is said twice.
            self._loop.call_later(PATIENCE_SECONDS, self._queue, list(self._waiting))
        self._away = False
        self._in_doubt.set()
        self._has_news.set()

    async def _hear_echo(self, layer: Any, channel: str) -> None:
        self._echo.clear()
        async with asyncio.timeout(PATIENCE_SECONDS):
            await layer.send(channel, {"type": "echo"})
            await self._echo.wait()

    async def _listen(self, layer: Any, channel: str) -> None:
        while True:
            message = await layer.receive(channel)
            if message["type"] == "echo":
                self._echo.set()
            elif message["from"] != self._name:
                for topic, hint in message["rings"]:
                    doorbell.ring_here(topic, hint)

    async def _publish(self, layer: Any) -> None:
        while await self._has_news.wait():
            self._has_news.clear()
            if not (rings := list(self._waiting)):
                continue
            self._waiting.clear()
            try:
                await layer.group_send(GROUP, {"type": "rings", "from": self._name, "rings": rings})
            except (TypeError, OverflowError):
                logger.exception("A hint was not plain JSON")
                self._queue([(topic, None) for topic, _ in rings])
            except BaseException:
                self._queue(rings)
                raise

    async def _make_up_for_lost_rings(self) -> None:
        while await self._in_doubt.wait():
            self._in_doubt.clear()
            await doorbell.ring_everyone_here()
            if self._away:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._in_doubt.wait(), POLL_SECONDS)
                self._in_doubt.set()
