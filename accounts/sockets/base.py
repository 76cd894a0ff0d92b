"""A socket that follows a numbered log: it subscribes, then reads what follows its last number."""

import asyncio
import json
import logging
import time
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from typing import Any, ClassVar, Self
from urllib.parse import parse_qsl

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import OperationalError
from django.db.models import Model
from django.utils import translation

from accounts.auth.authentication import (
    SUBPROTOCOL,
    access_topic,
    socket_caller,
    socket_credential,
    socket_has_scope,
)
from accounts.auth.invites import without_invites
from accounts.models import Scope, User
from accounts.sockets.slots import Slot, take_slot
from chinchon_site.core import pubsub
from chinchon_site.core.asgi import bare_request, in_callers_language, send_refusal
from chinchon_site.core.paging import LOG_PAGE, read_after
from chinchon_site.core.rates import client_address
from chinchon_site.core.refusals import NotFound, Refused, Unavailable

logger = logging.getLogger(__name__)

MOST_PAYLOADS_WAITING = 32
# Clients time out after about ten seconds and retry. A handshake that has waited this long is
# refused, or the queue would fill with clients that have already gone.
HANDSHAKE_SECONDS = 8
ACCESS_ENDED = 4401
SERVER_FAILED = 1011

open_sockets: set["LogSocket"] = set()


class Socket(AsyncWebsocketConsumer):  # type: ignore[misc]
    # Messages come through `pubsub`, so a socket needs no channel of its own in Redis.
    channel_layer_alias = None

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own dispatch queues on the database thread for every message, which is slow.
        await getattr(self, message["type"].replace(".", "_"))(message)


class NoSuchSocket(Socket):
    async def connect(self) -> None:
        with in_callers_language(self.scope):
            refusal = NotFound()
        await send_refusal(self.scope, self.base_send, refusal)


class LogSocket(Socket):
    """Subclasses give `admit` and `read`. Both run on the database thread: keep them tiny."""

    # The row that `maybe_behind` checks: its `version` is the last number of this socket's log.
    model: ClassVar[type[Model]]
    row_id: str | int

    user: User | None = None
    credential = ""
    may_play = False
    after = 0
    _topics: Sequence[str] = ()
    _slot: Slot | None = None
    _sender: asyncio.Task[None] | None = None

    def admit(self) -> list[str]:
        """The topics to subscribe to. Raises Refused if `self.user` may not be here."""
        raise NotImplementedError

    def read(self) -> list[dict[str, Any]]:
        """Up to LOG_PAGE messages whose `number` follows `self.after`, oldest first."""
        return []

    def present(self, entry: Any) -> str:
        """The JSON that `read` would give for an entry that was passed to `_take`."""
        raise NotImplementedError

    @classmethod
    def maybe_behind(cls, sockets: Sequence[Self]) -> Iterable[Self]:
        """The sockets that may have missed a message, found with a query or two for them all."""
        rows = cls.model._default_manager.filter(pk__in={socket.row_id for socket in sockets})
        versions = dict(rows.values_list("pk", "version"))
        return [socket for socket in sockets if versions.get(socket.row_id) != socket.after]

    @cached_property
    def language(self) -> str:
        """A browser cannot set a socket's headers, so a page names its language in the query."""
        if (asked := self.query.get("language", "")) in dict(settings.LANGUAGES):
            return str(asked)
        return translation.get_language_from_request(bare_request(self.scope))

    def in_language_of_texts(self) -> AbstractContextManager[None]:
        """For `text`: the language that the handshake names, or else the account's."""
        named = "language" in self.query or b"accept-language" in dict(self.scope["headers"])
        return translation.override(
            self.user.language if self.user and not named else self.language
        )

    def recheck(self) -> None:
        """Makes the socket check its access and read its log. Safe to call from any thread."""
        assert self._sender
        self._sender.get_loop().call_soon_threadsafe(self._on_access_changed)

    def renew_slot(self) -> None:
        if self._slot:
            self._slot.renew()

    async def connect(self) -> None:
        try:
            self._topics = await database_sync_to_async(self._admit_in_time)(time.monotonic())
        except Refused as refusal:
            await send_refusal(self.scope, self.base_send, refusal)
            return
        self._wakeup = asyncio.Event()
        self._payloads: list[pubsub.Payload] = []
        self._entries: dict[int, Any] = {}
        self._last_sent: dict[str, str] = {}
        self._must_read = True
        self._must_check_access = False
        for topic in self._topics:
            pubsub.subscribe(topic, self._on_message)
        if self.user:
            pubsub.subscribe(access_topic(self.user.pk), self._on_access_changed)
        try:
            offered = self.scope.get("subprotocols", ())
            await self.accept(SUBPROTOCOL if SUBPROTOCOL in offered else None)
        except OSError:  # The caller has gone. `disconnect` follows, and tidies up.
            return
        self._sender = asyncio.create_task(self._follow())
        open_sockets.add(self)

    async def disconnect(self, code: int) -> None:
        open_sockets.discard(self)
        for topic in self._topics:
            pubsub.unsubscribe(topic, self._on_message)
        if self.user:
            pubsub.unsubscribe(access_topic(self.user.pk), self._on_access_changed)
        if self._sender:
            self._sender.cancel()
        if self._slot:
            await database_sync_to_async(self._slot.release)()

    async def send(self, text: str) -> None:
        await super().send(text if self.may_play else without_invites(text))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        # A browser cannot see protocol pings, so this is how it learns that its link is dead.
        if text_data == "ping" and self._sender:
            self._pass_on({"type": "pong"})

    def _admit_in_time(self, arrived: float) -> list[str]:
        with suppress(OperationalError):
            if time.monotonic() < arrived + HANDSHAKE_SECONDS:
                return self._check_access()
        with in_callers_language(self.scope):
            raise Unavailable

    def _check_access(self) -> list[str]:
        with in_callers_language(self.scope):
            self.query = dict(parse_qsl(self.scope["query_string"].decode()))
            self.user = socket_caller(self.scope)
            self.credential = socket_credential(self.scope)
            self.may_play = socket_has_scope(self.scope, Scope.PLAY)
            topics = self.admit()
            self.after = read_after(self.query)
            address = client_address(bare_request(self.scope))
            self._slot = take_slot(self.user, address)
        return topics

    def _on_message(self, payload: pubsub.Payload | None) -> None:
        self._must_read = True
        self._wakeup.set()
        if payload is not None:
            self._pass_on(payload)

    def _pass_on(self, payload: pubsub.Payload) -> None:
        if payload not in self._payloads:
            self._payloads = [*self._payloads, payload][-MOST_PAYLOADS_WAITING:]
        self._wakeup.set()

    def _take(self, entries: pubsub.Entries) -> None:
        if len(self._entries) < LOG_PAGE:
            self._entries |= entries
        else:  # The client is slow, so keep no more in memory and read the log later.
            self._must_read = True
        self._wakeup.set()

    def _on_access_changed(self, payload: pubsub.Payload | None = None) -> None:
        self._must_check_access = True
        self._on_message(None)

    def _catch_up(self, check_access: bool) -> list[dict[str, Any]]:
        if check_access:
            if self.user:
                if (caller := socket_caller(self.scope)) != self.user:
                    raise Refused("not_authenticated")
                self.user = caller
            self.admit()
        return self.read()

    async def _follow(self) -> None:
        code = SERVER_FAILED
        try:
            while True:
                await self._send_news()
                await self._wakeup.wait()
        except Refused:
            code = ACCESS_ENDED
        except OSError:  # The caller went away during a send.
            return
        except Exception:
            logger.exception("A socket failed; its caller can reconnect and lose nothing")
        with suppress(OSError, RuntimeError):
            await self.close(code)

    async def _send_news(self) -> None:
        self._wakeup.clear()
        payloads, self._payloads = self._payloads, []
        if (texts := self._published_texts()) is not None:
            last = self.after + len(texts)
        else:
            check_access = self._must_check_access
            self._must_read = self._must_check_access = False
            messages = await database_sync_to_async(self._catch_up)(check_access)
            texts = [json.dumps(message) for message in messages]
            last = messages[-1]["number"] if messages else self.after
        for text in [*map(json.dumps, payloads), *texts]:
            await self.send(text)
        self.after = last
        if len(texts) >= LOG_PAGE:
            self._on_message(None)

    async def _send_if_changed(self, kind: str, text: str) -> None:
        if text != self._last_sent.get(kind):
            self._last_sent[kind] = text
            await self.send(text)

    def _published_texts(self) -> list[str] | None:
        """None if the log must be read, as when the published entries leave a gap."""
        entries, self._entries = self._entries, {}
        numbers = range(self.after + 1, max(entries, default=0) + 1)
        if self._must_read or not all(number in entries for number in numbers):
            return None
        return [self.present(entries[number]) for number in numbers]
