"""Holds a call with `wait=` on the event loop, where it needs no thread and no connection.

The route has already given its empty answer. That is sent if time runs out or the server stops.
If there is news, the request is run again, so access is checked afresh.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from weakref import WeakValueDictionary

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import OperationalError

from accounts.auth.authentication import access_topic
from accounts.sockets.slots import Slot, take_slot
from chinchon_site.core import pubsub
from chinchon_site.core.asgi import Message, Receive, bare_request, in_callers_language
from chinchon_site.core.rates import client_address
from chinchon_site.core.waits import Wait
from chinchon_site.server.handler import Answer

AskAgain = Callable[[], Awaitable[Answer | None]]

_calls: set["WaitingCall"] = set()
_stopping = False
# Spectators of one topic are answered one at a time, so that a crowd delays no other game.
_queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


def end_all() -> None:
    """Answers every waiting call now, because the server is stopping."""
    global _stopping
    if not _stopping:
        _stopping = True
        for call in _calls:
            call.end()


class WaitingCall:
    def __init__(self, scope: Message, wait: Wait, empty: Answer, ask_again: AskAgain) -> None:
        self._scope, self._wait, self._empty, self._ask_again = scope, wait, empty, ask_again
        self._wakeup = asyncio.Event()
        self._over = _stopping
        self._access_changed = False
        self._slot: Slot | None = None

    def end(self, *_: object) -> None:
        self._over = True
        self._wakeup.set()

    async def answer(self, receive: Receive, began: float) -> Answer:
        """Raises Throttled if the caller has too many sockets. `began` is the request's start."""
        listeners = {self._wait.topic: self._on_message}
        if self._wait.caller:
            listeners[access_topic(self._wait.caller.pk)] = self._on_access_change
        for topic, listener in listeners.items():
            pubsub.subscribe(topic, listener)
        if pubsub.published_since(self._wait.topic, began):
            self._wakeup.set()
        timer = asyncio.get_running_loop().call_later(self._wait.seconds, self.end)
        gone = asyncio.ensure_future(receive())
        gone.add_done_callback(self.end)
        _calls.add(self)
        try:
            # Without the database the empty answer will do: the caller's next call is told why.
            with suppress(OperationalError):
                return await self._news() or self._empty
            return self._empty
        finally:
            _calls.discard(self)
            gone.cancel()
            timer.cancel()
            for topic, listener in listeners.items():
                pubsub.unsubscribe(topic, listener)
            if self._slot:
                await asyncio.to_thread(self._slot.release)

    async def _news(self) -> Answer | None:
        if settings.THROTTLE:
            self._slot = await asyncio.to_thread(self._take_slot)
        queue = _queues.setdefault(self._wait.topic, asyncio.Lock())
        while await self._wakeup.wait() and not self._over:
            async with nullcontext() if self._empty.seated else queue:
                if not self._over and (answer := await self._check_for_news()):
                    return answer
        return None

    def _take_slot(self) -> Slot | None:
        with in_callers_language(self._scope):
            address = client_address(bare_request(self._scope))
            return take_slot(self._wait.caller, address)

    async def _check_for_news(self) -> Answer | None:
        self._wakeup.clear()
        access_changed, self._access_changed = self._access_changed, False
        if access_changed or await database_sync_to_async(self._wait.has_news)():
            answer = await self._ask_again()
            return answer if answer and not answer.wait else None
        return None

    def _on_message(self, payload: pubsub.Payload | None) -> None:
        self._wakeup.set()

    def _on_access_change(self, payload: pubsub.Payload | None) -> None:
        # A message without a payload only says that the relay has subscribed to the topic.
        if payload is not None:
            self._access_changed = True
            self._wakeup.set()
