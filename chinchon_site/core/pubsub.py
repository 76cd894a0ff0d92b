"""Publish and subscribe, by topic: tells open sockets that there is something new to read.

A message may be lost. What it announces is in the database, so a loss is only a delay.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, KeysView, Mapping
from time import monotonic
from typing import Any

from django.db import transaction

# What a message may carry for a socket to forward unchanged: small, public and safe to lose.
Payload = dict[str, Any]
Subscriber = Callable[[Payload | None], None]
# A log's newest entries, by number. They may hold secrets, so they never leave the process.
Entries = Mapping[int, Any]
Receiver = Callable[[Entries], None]

_subscribers: defaultdict[str, dict[Subscriber, Receiver | None]] = defaultdict(dict)
_loop: asyncio.AbstractEventLoop | None = None
_relay: Callable[[str, Payload | None], None] | None = None
_watcher: Callable[[str], None] | None = None
# When each topic last had a message, by the topic's hash, so that the table never grows.
_published_at = [0.0] * 4096

# Each subscriber that is woken reads the database, so waking them all is rate limited.
WAKEUPS_A_SECOND = 500


def listen_on(loop: asyncio.AbstractEventLoop) -> None:
    """Sets the event loop that runs this process's sockets."""
    global _loop
    _loop = loop


def relay_with(relay: Callable[[str, Payload | None], None] | None) -> None:
    """Sets the function that sends messages to other processes. It must not block."""
    global _relay
    _relay = relay


def watch_topics_with(watcher: Callable[[str], None] | None) -> None:
    """Sets the function to call when a topic gets its first subscriber or loses its last."""
    global _watcher
    _watcher = watcher


def topics() -> KeysView[str]:
    """The topics that have a subscriber in this process."""
    return _subscribers.keys()


def subscribe(topic: str, subscriber: Subscriber, receiver: Receiver | None = None) -> None:
    """If a `receiver` is given, it gets the messages of `publish_entries` instead."""
    if _watcher and topic not in _subscribers:
        _watcher(topic)
    _subscribers[topic][subscriber] = receiver


def unsubscribe(topic: str, subscriber: Subscriber) -> None:
    _subscribers[topic].pop(subscriber, None)
    if not _subscribers[topic]:
        del _subscribers[topic]
        if _watcher:
            _watcher(topic)


def published_since(topic: str, since: float) -> bool:
    """Whether a reader may have missed a message between that `monotonic` time and subscribing."""
    return _published_at[hash(topic) % len(_published_at)] >= since


def publish(topic: str, payload: Payload | None = None) -> None:
    """Publishes once this transaction has committed. A failure to publish is only logged."""

    def committed() -> None:
        _call_if_subscribed(topic, lambda: deliver(topic, payload))
        publish_remotely(topic, payload)

    transaction.on_commit(committed, robust=True)


def publish_entries(topic: str, entries: Entries) -> None:
    """Like `publish`, but this process's sockets are given the new entries, which saves a query."""

    def hand_over() -> None:
        for subscriber, receiver in tuple(_subscribers.get(topic, {}).items()):
            if receiver:
                receiver(entries)
            else:
                subscriber(None)

    def committed() -> None:
        _call_if_subscribed(topic, hand_over)
        publish_remotely(topic, None)

    transaction.on_commit(committed, robust=True)


def publish_remotely(topic: str, payload: Payload | None) -> None:
    """Publishes to the other processes only."""
    if _relay is not None:
        _relay(topic, payload)


async def wake_all_subscribers() -> None:
    """Makes every subscriber read the database, because messages may have been lost."""
    for topic in tuple(_subscribers):
        deliver(topic, None)
        await asyncio.sleep(len(_subscribers.get(topic, ())) / WAKEUPS_A_SECOND)


def deliver(topic: str, payload: Payload | None) -> None:
    """Calls this process's subscribers. Call it on the sockets' event loop."""
    _note_published(topic)
    for subscriber in tuple(_subscribers.get(topic, ())):
        subscriber(payload)


def _call_if_subscribed(topic: str, call: Callable[[], None]) -> None:
    """Skips the costly switch to the event loop if the topic has no subscriber.

    A socket that subscribes just after this check misses nothing: it starts by reading the log.
    """
    _note_published(topic)
    if _loop is not None and topic in _subscribers:
        _loop.call_soon_threadsafe(call)


def _note_published(topic: str) -> None:
    _published_at[hash(topic) % len(_published_at)] = monotonic()
