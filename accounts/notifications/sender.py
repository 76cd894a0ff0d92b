"""Empties the outbox. The caller's thread does the database work; others wait on the network."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from django.conf import settings

from accounts.notifications import outbox
from accounts.notifications.models import Channel, Failure
from accounts.notifications.transports import mail, push, webhook
from accounts.notifications.transports.message import Message, Outcome, Send
from chinchon_site.core.jobs import POSTPONEMENT

logger = logging.getLogger(__name__)

TRANSPORTS: dict[str, Callable[[Message], Send]] = {
    Channel.MAIL: mail.prepare,
    Channel.PUSH: push.prepare,
    Channel.WEBHOOK: webhook.prepare,
}
# Messages under way at once. No channel can take the share of another.
AT_ONCE: dict[str, int] = {Channel.MAIL: 4, Channel.PUSH: 16, Channel.WEBHOOK: 16}
# One run takes new work for this long, so that a worker can be stopped.
ROUND_SECONDS = 30
LOOK_AGAIN_SECONDS = 0.25

UnderWay = dict[Future[Outcome], Message]


def deliver_due() -> None:
    under_way: UnderWay = {}
    started = renewed = time.monotonic()
    with ThreadPoolExecutor(sum(AT_ONCE.values()), "delivery") as pool:
        while True:
            found = time.monotonic() < started + ROUND_SECONDS and _start_due(pool, under_way)
            if not (found or under_way):
                return
            for future in wait(under_way, LOOK_AGAIN_SECONDS, FIRST_COMPLETED).done:
                _finish(under_way.pop(future), future)
            if time.monotonic() > renewed + settings.DELIVERY_LEASE_SECONDS / 3:
                renewed = time.monotonic()
                for message in under_way.values():
                    outbox.renew(message)


def _start_due(pool: ThreadPoolExecutor, under_way: UnderWay) -> bool:
    taken = Counter(message.channel for message in under_way.values())
    destinations = [
        destination
        for channel in outbox.due_channels()
        for destination in outbox.due_destinations(channel, AT_ONCE[channel] - taken[channel])
    ]
    for destination in destinations:
        try:
            message = outbox.lease(destination)
        except Exception:
            logger.exception("Postponed the deliveries of %s", destination)
            outbox.postpone(destination, POSTPONEMENT)
            continue
        if message:
            under_way[pool.submit(_prepare(message))] = message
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
