"""Tells open sockets that there is something new to read. A ring may be lost; the data is not."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, KeysView, Mapping
from time import monotonic
from typing import Any

from django.db import transaction

# What a ring may carry for the socket to pass on as it is: small, public and safe to lose.
Hint = dict[str, Any]
Listener = Callable[[Hint | None], None]
# A log's newest entries, by number. They may hold secrets, so they never leave the process.
Entries = Mapping[int, Any]
Receiver = Callable[[Entries], None]

_listeners: defaultdict[str, dict[Listener, Receiver | None]] = defaultdict(dict)
_loop: asyncio.AbstractEventLoop | None = None
_relay: Callable[[str, Hint | None], None] | None = None
_watcher: Callable[[str], None] | None = None
# When each topic last rang, heard or not. Topics share these places, so that they take no room.
_rang_at = [0.0] * 4096

# Each listener that is rung reads the database, so ringing them all is paced.
LISTENERS_A_SECOND = 500


def listen_on(loop: asyncio.AbstractEventLoop) -> None:
    """Names the loop on which this process's sockets live."""
    global _loop
    _loop = loop


def relay_with(relay: Callable[[str, Hint | None], None] | None) -> None:
    """Names what takes rings to other processes. It must not wait."""
    global _relay
    _relay = relay


def watch_topics_with(watcher: Callable[[str], None] | None) -> None:
    """Names what is told, on the loop, when a topic gets its first listener or loses its last."""
    global _watcher
    _watcher = watcher


def topics() -> KeysView[str]:
    """Those that have a listener in this process."""
    return _listeners.keys()


def subscribe(topic: str, listener: Listener, receiver: Receiver | None = None) -> None:
    """A ring that brings entries goes to the `receiver` instead, if there is one."""
    if _watcher and topic not in _listeners:
        _watcher(topic)
    _listeners[topic][listener] = receiver


def unsubscribe(topic: str, listener: Listener) -> None:
    _listeners[topic].pop(listener, None)
    if not _listeners[topic]:
        del _listeners[topic]
        if _watcher:
            _watcher(topic)


def may_have_rung(topic: str, since: float) -> bool:
    """Spares one who read at that `monotonic` time, and has now subscribed, from reading again."""
    return _rang_at[hash(topic) % len(_rang_at)] >= since


def ring(topic: str, hint: Hint | None = None) -> None:
    """Rings once this transaction has committed. A failed ring fails nothing else."""
    transaction.on_commit(lambda: ring_now(topic, hint), robust=True)


def ring_with(topic: str, entries: Entries) -> None:
    """As `ring`, but spares the sockets of this process from reading what was just written."""

    def hand_over() -> None:
        for listener, receiver in tuple(_listeners.get(topic, {}).items()):
            if receiver:
                receiver(entries)
            else:
                listener(None)

    def committed() -> None:
        _call_if_heard(topic, hand_over)
        ring_elsewhere(topic, None)

    transaction.on_commit(committed, robust=True)


def ring_now(topic: str, hint: Hint | None = None) -> None:
    """Rings from any thread or coroutine, without waiting."""
    _call_if_heard(topic, lambda: ring_here(topic, hint))
    ring_elsewhere(topic, hint)


def ring_elsewhere(topic: str, hint: Hint | None) -> None:
    """Rings in the other processes only."""
    if _relay is not None:
        _relay(topic, hint)


async def ring_everyone_here() -> None:
    """For when rings may have been lost."""
    for topic in tuple(_listeners):
        ring_here(topic, None)
        await asyncio.sleep(len(_listeners.get(topic, ())) / LISTENERS_A_SECOND)


def ring_here(topic: str, hint: Hint | None) -> None:
    """Rings in this process only. Call it on the sockets' loop."""
    _note_ring(topic)
    for listener in tuple(_listeners.get(topic, ())):
        listener(hint)


def _call_if_heard(topic: str, call: Callable[[], None]) -> None:
    """Waking the loop is dear. A socket that subscribes after this look reads the log anyway."""
    _note_ring(topic)
    if _loop is not None and topic in _listeners:
        _loop.call_soon_threadsafe(call)


def _note_ring(topic: str) -> None:
    _rang_at[hash(topic) % len(_rang_at)] = monotonic()
