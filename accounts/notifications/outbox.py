"""The life of a delivery: it falls due, is leased, and is marked once it has been sent."""

import logging
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import F, Min, QuerySet
from django.utils import timezone

from accounts.activity.counting import count
from accounts.activity.models import Figure
from accounts.models import PendingMail
from accounts.notifications import failing, timing
from accounts.notifications.inbox import lock_all, locked
from accounts.notifications.models import Channel, Delivery, Failure, Inbox
from accounts.notifications.transports.message import Message, Outcome
from accounts.services.selectors import verified_address
from chinchon_site.core.transactions import write_transaction

logger = logging.getLogger(__name__)

State = Delivery.State

# The pause after each failed attempt, in seconds. After the last, the delivery is given up.
BACK_OFF = (5, 30, 120, 600, 1800, 3600, 3 * 3600, 8 * 3600, 12 * 3600)
BATCH = 200


class Destination(NamedTuple):
    """One person's notifications by mail, one endpoint, or one mail about an account."""

    inbox: int
    endpoint: int | None
    account_mail: int | None

    def rows(self) -> QuerySet[Delivery]:
        return Delivery.objects.filter(due_at__isnull=False, **self._asdict())


def due_channels() -> set[str]:
    due = Delivery.objects.filter(due_at__lte=timezone.now())
    return set(due.values_list("channel", flat=True).distinct())


def due_destinations(channel: str, limit: int, *, hanging: bool = False) -> list[Destination]:
    """Longest waiting first. An endpoint gets one request at a time, from all workers together."""
    now = timezone.now()
    due = Delivery.objects.filter(channel=channel, due_at__lte=now)
    due = due.filter(endpoint__hangs=True) if hanging else due.exclude(endpoint__hangs=True)
    if channel != Channel.MAIL:
        due = due.exclude(endpoint__in=_leased(now).filter(channel=channel).values("endpoint"))
    destinations = (
        due.values_list(*Destination._fields).annotate(since=Min("due_at")).order_by("since")
    )
    return [Destination(*row[:-1]) for row in destinations[:limit]]


def lease(destination: Destination) -> Message | None:
    """Leases the destination's next message. Drops the unwanted, and postpones what must wait."""
    with locked(destination.inbox) as inbox:
        now = timezone.now()
        rows = destination.rows().select_related("notification", "endpoint").order_by("pk")
        batched = not (destination.endpoint or destination.account_mail)
        if batched:
            free = list(rows.exclude(state=State.SENDING, due_at__gt=now))
            if verified_address(inbox.user) is None:
                _close(free, State.DROPPED)
                return None
        elif (_leased(now) & destination.rows()).exists():
            return None
        else:
            free = list(rows.filter(due_at__lte=now)[:BATCH])
        wanted = _keep_wanted(free, inbox)
        ready = [row for row in wanted if _is_ready(row, inbox, now)]
        if not ready:
            return None
        # One mail carries everything that waits for this person, due or not.
        taken = wanted if batched else _in_one_request(ready[0], rows, inbox)
        _among(taken).update(
            state=State.SENDING, due_at=_lease_end(), attempts=F("attempts") + 1, attempted_at=now
        )
        return Message(inbox, taken[0].endpoint, taken, now)


def renew(messages: Collection[Message]) -> None:
    with write_transaction():
        lock_all([message.inbox.pk for message in messages])
        for message in messages:
            _still_leased(message).update(due_at=_lease_end())


def settle(message: Message, outcome: Outcome) -> None:
    with locked(message.inbox.pk):
        now = timezone.now()
        rows = list(_still_leased(message))
        for row in rows:
            is_test = not (row.notification_id or row.account_mail_id)
            if outcome.error and not (row.error or is_test):  # Once, however often it is retried.
                count(Figure.FAILED_DELIVERIES)
            row.status, row.error, row.due_at = outcome.status, outcome.error, None
            if not outcome.error:
                row.state = State.SENT
            elif outcome.final or is_test:
                row.state = State.FAILED
            elif row.attempts > len(BACK_OFF):
                logger.warning("Gave up %s: %s", row, outcome.error)
                row.state = State.FAILED
            else:
                row.state = State.WAITING
                row.due_at = now + timing.jittered(
                    max(BACK_OFF[row.attempts - 1], outcome.retry_after)
                )
            row.save(update_fields=["status", "error", "state", "due_at"])
        _erase_account_mail([row for row in rows if row.due_at is None])
        if rows and message.endpoint:
            # To the back of the queue, so that a long backlog takes turns with everyone else.
            backlog = message.endpoint.deliveries.filter(state=State.WAITING, due_at__lt=now)
            backlog.update(due_at=now)
            failing.record(message.endpoint, outcome, now)


def postpone(destination: Destination, pause: timedelta) -> None:
    with locked(destination.inbox):
        now = timezone.now()
        destination.rows().filter(due_at__lte=now).update(due_at=now + pause)


def _in_one_request(first: Delivery, unsent: QuerySet[Delivery], inbox: Inbox) -> list[Delivery]:
    """One push carries everything about a series. A webhook gets each notification by itself."""
    series = first.notification and first.notification.series
    if not series or first.channel != Channel.PUSH:
        return [first]
    return _keep_wanted(list(unsent.filter(notification__details__series=series)), inbox)


def _keep_wanted(rows: list[Delivery], inbox: Inbox) -> list[Delivery]:
    wanted, unwanted, exhausted = [], [], []
    for row in rows:
        if row.notification and not timing.is_wanted(row.channel, row.notification, inbox):
            unwanted.append(row)
        elif row.attempts > len(BACK_OFF):  # The worker died during the last attempt.
            exhausted.append(row)
        else:
            wanted.append(row)
    _close(unwanted, State.DROPPED)
    _close(exhausted, State.FAILED, error=Failure.INTERNAL)
    return wanted


def _is_ready(row: Delivery, inbox: Inbox, now: datetime) -> bool:
    """Whether it may be sent now. If it is due but must wait, this also reschedules it."""
    if row.due_at and row.due_at > now:
        return False
    release = timing.release(row.channel, row.notification, inbox, now) if row.notification else now
    if row.notification and row.endpoint and row.endpoint.paused_until:
        release = max(release, row.endpoint.paused_until)
    if release > now:
        _among([row]).update(state=State.WAITING, due_at=release)
    return release <= now


def _close(rows: list[Delivery], state: State, **fields: str) -> None:
    if rows:
        _among(rows).update(state=state, due_at=None, **fields)
        _erase_account_mail(rows)


def _erase_account_mail(settled: list[Delivery]) -> None:
    """The link in it is a secret, so it is not kept in the delivery log."""
    if mails := [row.account_mail_id for row in settled if row.account_mail_id]:
        PendingMail.objects.filter(pk__in=mails).delete()


def _among(rows: list[Delivery]) -> QuerySet[Delivery]:
    return Delivery.objects.filter(pk__in=[row.pk for row in rows])


def _still_leased(message: Message) -> QuerySet[Delivery]:
    return _among(message.deliveries).filter(state=State.SENDING, attempted_at=message.leased_at)


def _leased(now: datetime) -> QuerySet[Delivery]:
    return Delivery.objects.filter(state=State.SENDING, due_at__gt=now)


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.DELIVERY_LEASE_SECONDS)
