"""A socket that follows a numbered log: it subscribes, then reads what follows its last number."""

import asyncio
import json
import logging
import random
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer

from accounts.authentication import access_topic, socket_caller
from accounts.base import doorbell
from accounts.base.api import LOG_PAGE, read_after
from accounts.base.asgi import bare_request, in_callers_language, send_refusal
from accounts.base.places import Place, take_place
from accounts.base.refusals import NotFound, Refused
from accounts.base.throttle import client_address
from accounts.models import User

logger = logging.getLogger(__name__)

# How long a lost ring can keep a socket waiting.
RECHECK_SECONDS = 30
ACCESS_ENDED = 4401
SERVER_FAILED = 1011


class Socket(AsyncWebsocketConsumer):  # type: ignore[misc]
    # Rings come through the doorbell, so a socket needs no channel, nor Redis, of its own.
    channel_layer_alias = None

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first wait for the one database thread, only to close its connections.
        await getattr(self, message["type"].replace(".", "_"))(message)


class NoSuchSocket(Socket):
    async def connect(self) -> None:
        with in_callers_language(self.scope):
            refusal = NotFound()
        await send_refusal(self.scope, self.base_send, refusal)


class LogSocket(Socket):
    """Subclasses give `admit` and `read`. Both run on the database thread: keep them tiny."""

    user: User | None = None
    after = 0
    _topics: Sequence[str] = ()
    _place: Place | None = None
    _pump: asyncio.Task[None] | None = None

    def admit(self) -> list[str]:
        """The doorbell topics to follow. Raises Refused if `self.user` may not be here."""
        raise NotImplementedError

    def read(self) -> list[dict[str, Any]]:
        """Up to LOG_PAGE messages whose `number` follows `self.after`, oldest first."""
        return []

    async def connect(self) -> None:
        try:
            self._topics = await database_sync_to_async(self._check_access)()
        except Refused as refusal:
            await send_refusal(self.scope, self.base_send, refusal)
            return
        self._rung = asyncio.Event()
        self._hints: deque[doorbell.Hint] = deque(maxlen=32)
        self._access_in_doubt = False
        for topic in self._topics:
            doorbell.subscribe(topic, self._hear)
        if self.user:
            doorbell.subscribe(access_topic(self.user.pk), self._doubt_access)
        try:
            await self.accept()
        except OSError:  # The caller has gone. `disconnect` follows, and tidies up.
            return
        self._pump = asyncio.create_task(self._follow())

    async def disconnect(self, code: int) -> None:
        for topic in self._topics:
            doorbell.unsubscribe(topic, self._hear)
        if self.user:
            doorbell.unsubscribe(access_topic(self.user.pk), self._doubt_access)
        if self._pump:
            self._pump.cancel()
        if self._place:
            await database_sync_to_async(self._place.release)()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        # A browser cannot see protocol pings, so this is how it learns that its link is dead.
        if text_data == "ping" and self._pump:
            self._hear({"type": "pong"})

    def _check_access(self) -> list[str]:
        with in_callers_language(self.scope):
            self.query = dict(parse_qsl(self.scope["query_string"].decode()))
            self.user = socket_caller(self.scope)
            topics = self.admit()
            self.after = read_after(self.query)
            address = client_address(bare_request(self.scope))
            self._place = take_place(self.user.pk if self.user else None, address)
        return topics

    def _hear(self, hint: doorbell.Hint | None) -> None:
        if hint is not None and hint not in self._hints:
            self._hints.append(hint)
        self._rung.set()

    def _doubt_access(self, hint: doorbell.Hint | None = None) -> None:
        self._access_in_doubt = True
        self._rung.set()

    def _catch_up(self) -> list[dict[str, Any]]:
        if self._place:
            self._place.renew()
        if self._access_in_doubt:
            self._access_in_doubt = False
            if self.user and socket_caller(self.scope) != self.user:
                raise Refused(401, "not_authenticated", "")
            self.admit()
        return self.read()

    async def _follow(self) -> None:
        code = SERVER_FAILED
        try:
            while True:
                await self._send_news()
                try:
                    async with asyncio.timeout(RECHECK_SECONDS * random.uniform(0.8, 1)):
                        await self._rung.wait()
                except TimeoutError:
                    self._doubt_access()
        except Refused:
            code = ACCESS_ENDED
        except OSError:  # The caller went away during a send.
            return
        except Exception:
            logger.exception("A socket failed; its caller can reconnect and lose nothing")
        with suppress(OSError, RuntimeError):
            await self.close(code)

    async def _send_news(self) -> None:
        self._rung.clear()
        hints = [self._hints.popleft() for _ in range(len(self._hints))]
        messages = await database_sync_to_async(self._catch_up)()
        for message in [*hints, *messages]:
            await self.send(json.dumps(message))
        if messages:
            self.after = messages[-1]["number"]
        if len(messages) >= LOG_PAGE:
            self._rung.set()
