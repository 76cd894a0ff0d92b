"""Carries published messages between processes, through the channel layer.

Each topic is a group. A process joins those that its sockets follow, over one connection, and
delivers their messages. The sockets never touch Redis.

Without the heartbeat, the test in which Redis hangs fails: the layer reports no error, so sockets
would not fall back to reading the database.
"""

import asyncio
import logging
import secrets
from collections import deque
from contextlib import suppress
from typing import Any

from channels.layers import channel_layers

from chinchon_site.core import pubsub

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 2
RETRY_SECONDS = 0.5
# A process sends itself a message this often, to check that Redis still delivers.
HEARTBEAT_SECONDS = 0.5
# While Redis is away, sockets look in the database this often.
POLL_SECONDS = 2
MOST_WAITING = 10_000

Published = tuple[str, pubsub.Payload | None]


class Relay:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._name = secrets.token_hex(8)
        self._waiting: deque[Published] = deque(maxlen=MOST_WAITING)
        self._has_news = asyncio.Event()
        self._changed: set[str] = set()
        self._heartbeat = asyncio.Event()
        self._may_have_lost = asyncio.Event()
        self._away = False
        self._stopping = False

    def send(self, topic: str, payload: pubsub.Payload | None) -> None:
        """From any thread, without waiting."""
        self._loop.call_soon_threadsafe(self._queue, [(topic, payload)])

    def note_topic(self, topic: str) -> None:
        """Call it when a topic gets its first subscriber or loses its last."""
        if not self._away:  # When Redis is back, all topics are joined again.
            self._changed.add(topic)
            self._has_news.set()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._stay_connected())
            tasks.create_task(self._make_up_for_lost_messages())

    async def stop(self, running: asyncio.Task[None]) -> None:
        # The layer swallows a cancellation that comes while it is cleaning up after a failure.
        self._stopping = True
        running.cancel()
        await asyncio.wait([running], timeout=2 * TIMEOUT_SECONDS)

    def _queue(self, messages: list[Published]) -> None:
        self._waiting.extend(messages)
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
                    self._may_have_lost.set()
                self._away = True
            finally:
                try:
                    await asyncio.wait_for(layer.flush(), TIMEOUT_SECONDS)
                except Exception:
                    layer = channel_layers.make_backend("default")
            await asyncio.sleep(RETRY_SECONDS)

    async def _use(self, layer: Any) -> None:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            channel = await layer.new_channel()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen(layer, channel))
            await self._check_heartbeat(layer, channel)
            self._note_return()
            tasks.create_task(self._send_waiting(layer, channel))
            while True:
                await asyncio.sleep(HEARTBEAT_SECONDS)
                await self._check_heartbeat(layer, channel)

    def _note_return(self) -> None:
        if self._away:
            logger.warning("Redis is back.")
            # The others may not have subscribed again yet, so the backlog is sent twice.
            self._loop.call_later(TIMEOUT_SECONDS, self._queue, list(self._waiting))
        self._away = False
        self._changed = set(pubsub.topics())
        self._has_news.set()

    async def _check_heartbeat(self, layer: Any, channel: str) -> None:
        self._heartbeat.clear()
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await layer.send(channel, {"type": "heartbeat"})
            await self._heartbeat.wait()

    async def _listen(self, layer: Any, channel: str) -> None:
        while True:
            message = await layer.receive(channel)
            if message["type"] == "heartbeat":
                self._heartbeat.set()
            elif message["from"] != self._name:
                pubsub.deliver(message["topic"], message["payload"])

    async def _send_waiting(self, layer: Any, channel: str) -> None:
        await self._follow_topics(layer, channel)
        self._may_have_lost.set()
        while await self._has_news.wait():
            self._has_news.clear()
            # A message may ask for a reply, so earlier subscriptions are made before it is sent.
            count = len(self._waiting)
            for topic in await self._follow_topics(layer, channel):
                pubsub.deliver(topic, None)  # Subscribers may have missed something until now.
            for _ in range(count):
                await self._publish(layer, *self._waiting[0])
                self._waiting.popleft()  # Only now, so that a failed message is sent again.

    async def _follow_topics(self, layer: Any, channel: str) -> set[str]:
        """Joins and leaves groups. Returns the topics that were joined."""
        changed, self._changed = self._changed, set()
        joined = {topic for topic in changed if topic in pubsub.topics()}
        for topic in changed:
            await (layer.group_add if topic in joined else layer.group_discard)(topic, channel)
        return joined

    async def _publish(self, layer: Any, topic: str, payload: pubsub.Payload | None) -> None:
        message = {"type": "news", "from": self._name, "topic": topic, "payload": payload}
        try:
            await layer.group_send(topic, message)
        except (TypeError, OverflowError):
            logger.exception("A payload was not plain JSON")
            self._queue([(topic, None)])

    async def _make_up_for_lost_messages(self) -> None:
        while await self._may_have_lost.wait():
            self._may_have_lost.clear()
            await pubsub.wake_all_subscribers()
            if self._away:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._may_have_lost.wait(), POLL_SECONDS)
                self._may_have_lost.set()
