"""Carries published messages between processes, through the channel layer.

Each topic is a group. A process joins those that its sockets follow, over one connection, and
delivers their messages. The sockets never touch Redis.
"""

import asyncio
import logging
import secrets
from collections import defaultdict, deque
from contextlib import suppress
from typing import Any

from channels.layers import channel_layers

from chinchon_site.core import pubsub

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 2
RETRY_SECONDS = 0.5
# The layer reconnects without a word, so a process checks that it still hears itself.
ECHO_SECONDS = 0.5
# While Redis is away, sockets look in the database this often.
POLL_SECONDS = 2
PROBE_SECONDS = 0.02
MOST_WAITING = 10_000

Published = tuple[str, pubsub.Payload | None]


class Relay:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._name = secrets.token_hex(8)
        self._waiting: deque[Published] = deque(maxlen=MOST_WAITING)
        self._has_news = asyncio.Event()
        self._joined: set[str] = set()
        self._changed: set[str] = set()
        self._probe = ""
        self._probe_heard = asyncio.Event()
        self._echo = asyncio.Event()
        self._in_doubt = asyncio.Event()
        self._away = False
        self._stopping = False

    def send(self, topic: str, payload: pubsub.Payload | None) -> None:
        """From any thread, without waiting."""
        self._loop.call_soon_threadsafe(self._queue, [(topic, payload)])

    def note_topic(self, topic: str) -> None:
        """It may have to be joined or left."""
        if not self._away:  # On its return, every topic is looked at.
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
                    self._in_doubt.set()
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
            await self._hear_echo(layer, channel)
            self._note_return()
            tasks.create_task(self._speak(layer, channel))
            while True:
                await asyncio.sleep(ECHO_SECONDS)
                await self._hear_echo(layer, channel)

    def _note_return(self) -> None:
        if self._away:
            logger.warning("Redis is back.")
            # The others may not have subscribed again yet, so what waited is said twice.
            self._loop.call_later(TIMEOUT_SECONDS, self._queue, list(self._waiting))
        self._away = False
        self._joined, self._changed = set(), set(pubsub.topics())
        self._has_news.set()

    async def _hear_echo(self, layer: Any, channel: str) -> None:
        self._echo.clear()
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await layer.send(channel, {"type": "echo"})
            await self._echo.wait()

    async def _listen(self, layer: Any, channel: str) -> None:
        while True:
            message = await layer.receive(channel)
            if message["type"] == "echo":
                self._echo.set()
            elif message["type"] == "probe":
                if message["probe"] == self._probe:
                    self._probe_heard.set()
            elif message["from"] != self._name:
                for payload in message["payloads"]:
                    pubsub.deliver(message["topic"], payload)

    async def _speak(self, layer: Any, channel: str) -> None:
        await self._follow_topics(layer, channel)
        self._in_doubt.set()
        while await self._has_news.wait():
            self._has_news.clear()
            # A message may ask for a reply, so earlier subscriptions are made before it is sent.
            count = len(self._waiting)
            for topic in await self._follow_topics(layer, channel):
                pubsub.deliver(topic, None)  # For what was said before the group was joined.
            await self._publish(layer, [self._waiting.popleft() for _ in range(count)])

    async def _follow_topics(self, layer: Any, channel: str) -> list[str]:
        """Joins and leaves groups. Returns the new ones, once Redis is known to send them."""
        changed, self._changed = self._changed, set()
        new = []
        for topic in changed:
            if topic in pubsub.topics() and topic not in self._joined:
                await layer.group_add(topic, channel)
                self._joined.add(topic)
                new.append(topic)
            elif topic not in pubsub.topics() and topic in self._joined:
                await layer.group_discard(topic, channel)
                self._joined.remove(topic)
        if new:
            await self._hear_probe(layer, new[-1])
        return new

    async def _hear_probe(self, layer: Any, topic: str) -> None:
        """The layer does not wait for Redis to confirm. Groups are joined in order, though."""
        self._probe = secrets.token_hex(8)
        self._probe_heard.clear()
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while not self._probe_heard.is_set():
                await layer.group_send(topic, {"type": "probe", "probe": self._probe})
                with suppress(TimeoutError):
                    async with asyncio.timeout(PROBE_SECONDS):
                        await self._probe_heard.wait()

    async def _publish(self, layer: Any, messages: list[Published]) -> None:
        unsent = defaultdict(list)
        for topic, payload in messages:
            unsent[topic].append(payload)
        try:
            for topic, payloads in list(unsent.items()):
                message = {
                    "type": "messages",
                    "from": self._name,
                    "topic": topic,
                    "payloads": payloads,
                }
                try:
                    await layer.group_send(topic, message)
                except (TypeError, OverflowError):
                    logger.exception("A payload was not plain JSON")
                    self._queue([(topic, None)])
                del unsent[topic]
        finally:
            left = [(topic, payload) for topic, payloads in unsent.items() for payload in payloads]
            self._waiting.extendleft(reversed(left))

    async def _make_up_for_lost_messages(self) -> None:
        while await self._in_doubt.wait():
            self._in_doubt.clear()
            await pubsub.wake_all_subscribers()
            if self._away:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._in_doubt.wait(), POLL_SECONDS)
                self._in_doubt.set()
