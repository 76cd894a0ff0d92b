"""Empties the outbox. The caller's thread does the database work; others wait on the network."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from django.conf import settings

from accounts.base.jobs import POSTPONEMENT
from accounts.notifications import outbox
from accounts.notifications.models import Channel, Failure
from accounts.notifications.parcels import Outcome, Parcel, Send
from accounts.notifications.transports import mail, push, webhook

logger = logging.getLogger(__name__)

TRANSPORTS: dict[str, Callable[[Parcel], Send]] = {
    Channel.MAIL: mail.prepare,
    Channel.PUSH: push.prepare,
    Channel.WEBHOOK: webhook.prepare,
}
# Messages under way at once. No channel can take the places of another.
PLACES: dict[str, int] = {Channel.MAIL: 4, Channel.PUSH: 16, Channel.WEBHOOK: 16}
# One run takes new work for this long, so that a worker can be stopped.
ROUND_SECONDS = 30
LOOK_AGAIN_SECONDS = 0.25

UnderWay = dict[Future[Outcome], Parcel]


def deliver_due() -> None:
    under_way: UnderWay = {}
    started = renewed = time.monotonic()
    with ThreadPoolExecutor(sum(PLACES.values()), "delivery") as pool:
        while True:
            found = time.monotonic() < started + ROUND_SECONDS and _start_due(pool, under_way)
            if not (found or under_way):
                return
            for future in wait(under_way, LOOK_AGAIN_SECONDS, FIRST_COMPLETED).done:
                _finish(under_way.pop(future), future)
            if time.monotonic() > renewed + settings.DELIVERY_LEASE_SECONDS / 3:
                renewed = time.monotonic()
                for parcel in under_way.values():
                    outbox.renew(parcel)


def _start_due(pool: ThreadPoolExecutor, under_way: UnderWay) -> bool:
    taken = Counter(parcel.channel for parcel in under_way.values())
    lanes = [
        lane
        for channel in outbox.due_channels()
        for lane in outbox.due_lanes(channel, PLACES[channel] - taken[channel])
    ]
    for lane in lanes:
        try:
            parcel = outbox.lease(lane)
        except Exception:
            logger.exception("Postponed the deliveries of %s", lane)
            outbox.postpone(lane, POSTPONEMENT)
            continue
        if parcel:
            under_way[pool.submit(_prepare(parcel))] = parcel
    return bool(lanes)


def _prepare(parcel: Parcel) -> Send:
    try:
        return TRANSPORTS[parcel.channel](parcel)
    except Exception:
        logger.exception("Could not write %s", parcel.deliveries[0])
        return lambda: Outcome(Failure.INTERNAL)


def _finish(parcel: Parcel, future: Future[Outcome]) -> None:
    if error := future.exception():
        logger.error("Could not send %s", parcel.deliveries[0], exc_info=error)
    outbox.settle(parcel, Outcome(Failure.INTERNAL) if error else future.result())
