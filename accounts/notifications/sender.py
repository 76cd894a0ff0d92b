"""Empties the outbox. The caller's thread does the database work; others wait on the network."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait

from django.conf import settings

from accounts.notifications import outbox
from accounts.notifications.models import Channel, Failure
from accounts.notifications.transports import mail, push, webhook
from accounts.notifications.transports.message import Message, Outcome, Send, in_background
from chinchon_site.core.jobs import POSTPONEMENT, stopping

logger = logging.getLogger(__name__)

TRANSPORTS: dict[str, Callable[[Message], Send]] = {
    Channel.MAIL: mail.prepare,
    Channel.PUSH: push.prepare,
    Channel.WEBHOOK: webhook.prepare,
}
# How many messages each channel may have in flight. Most of their threads only wait.
AT_ONCE: dict[str, int] = {Channel.MAIL: 4, Channel.PUSH: 100, Channel.WEBHOOK: 100}
# Endpoints whose last request timed out get separate slots, so they cannot block the rest.
HANGING_AT_ONCE: dict[str, int] = {Channel.MAIL: 0, Channel.PUSH: 25, Channel.WEBHOOK: 25}
POLL_SECONDS = 0.25
# How long a process that is stopping waits for pushes and webhooks.
STOP_SECONDS = 2

UnderWay = dict[Future[Outcome], Message]


def deliver_due(channels: set[str], still_working: Callable[[], None]) -> None:
    """Runs until nothing is due, which on a busy site is never, so it calls `still_working`."""
    under_way: UnderWay = {}
    running = renewed = reported = time.monotonic()
    while True:
        now, found = time.monotonic(), False
        if not stopping.is_set():
            running, found = now, _start_due(channels, under_way)
        elif now > running + STOP_SECONDS:
            # Pushes and webhooks are retried when their leases end. Mail must not be sent twice.
            under_way = {f: m for f, m in under_way.items() if m.channel == Channel.MAIL}
        if not (found or under_way):
            return
        for future in wait(under_way, POLL_SECONDS, FIRST_COMPLETED).done:
            _finish(under_way.pop(future), future)
        if now > renewed + settings.DELIVERY_LEASE_SECONDS / 3:
            renewed = now
            outbox.renew(under_way.values())
        if now > reported + 1:
            reported = now
            still_working()


def _start_due(channels: set[str], under_way: UnderWay) -> bool:
    taken = Counter((m.channel, bool(m.endpoint and m.endpoint.hangs)) for m in under_way.values())
    destinations = [
        destination
        for channel in outbox.due_channels() & channels
        for hanging, share in ((False, AT_ONCE[channel]), (True, HANGING_AT_ONCE[channel]))
        if (free := share - taken[channel, hanging]) > 0
        for destination in outbox.due_destinations(channel, free, hanging=hanging)
    ]
    for destination in destinations:
        if stopping.is_set():
            break
        try:
            message = outbox.lease(destination)
        except Exception:
            logger.exception("Postponed the deliveries of %s", destination)
            outbox.postpone(destination, POSTPONEMENT)
            continue
        if message:
            under_way[in_background(_prepare(message))] = message
    return bool(destinations)


def _prepare(message: Message) -> Send:
    try:
        return TRANSPORTS[message.channel](message)
    except Exception:
        logger.exception("Could not write %s", message.deliveries[0])
        return lambda: Outcome(Failure.INTERNAL)


def _finish(message: Message, future: Future[Outcome]) -> None:
    if error := future.exception():
        logger.error("Could not send %s", message.deliveries[0], exc_info=error)
    outbox.settle(message, Outcome(Failure.INTERNAL) if error else future.result())
