"""Whether a delivery is still wanted, and when it may go. Asked again before each attempt."""

import random
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings

from accounts.notifications.models import Channel, Inbox, Notification

Type = Notification.Type

TURNS = (Type.YOUR_TURN, Type.REMINDER)
# These need an answer, so in a slow game they are still sent after they have been read.
REQUESTS = (*TURNS, Type.CHALLENGE, Type.REMATCH)
# In a series these come one for each hand, so `inbox.Hold` says when their mail and pushes go.
HELD = (Type.TABLE_FULL, Type.YOUR_TURN, Type.TIMEOUT)
# A push waits this long, so that a player who has the table open does not get one.
LIVE_PUSH_DELAY = timedelta(seconds=3)
# A delayed notification must still arrive this long before its deadline.
TIME_TO_ANSWER = timedelta(hours=2)
JITTER = 0.2


def jittered(seconds: float) -> timedelta:
    """A little longer, so that what failed together is not tried again together."""
    return timedelta(seconds=seconds * random.uniform(1, 1 + JITTER))


def is_wanted(channel: str, notification: Notification, inbox: Inbox) -> bool:
    if notification.outdated:
        return False
    if channel == Channel.WEBHOOK:
        return True
    if notification.read and not (notification.slow and notification.type in REQUESTS):
        return False
    if channel == Channel.MAIL:
        return settings.SENDS_MAIL and notification.slow and inbox.mail != Inbox.Mail.OFF
    return inbox.push


def earliest(channel: str, notification: Notification) -> datetime:
    """Mail waits a little, so that one message can cover several games."""
    if notification.series and notification.type in HELD:
        return notification.created_at
    if channel == Channel.MAIL and notification.type != Type.REMINDER:
        return notification.created_at + timedelta(seconds=settings.MAIL_DELAY_SECONDS)
    if channel == Channel.PUSH and (not notification.slow or notification.type == Type.CHAT):
        return notification.created_at + LIVE_PUSH_DELAY
    return notification.created_at


def release(channel: str, notification: Notification, inbox: Inbox, now: datetime) -> datetime:
    """The first moment, from `now` on, that the digest and the quiet hours allow."""
    moment = max(now, earliest(channel, notification))
    if channel == Channel.WEBHOOK:
        return moment
    zone = ZoneInfo(inbox.user.time_zone)
    in_digest = channel == Channel.MAIL and inbox.mail == Inbox.Mail.DIGEST
    if in_digest and notification.type != Type.REMINDER:
        digest = next_time(time(inbox.digest_hour), notification.created_at, zone)
        if not _too_late(notification, digest):
            return max(now, digest)  # The hour was chosen, so quiet hours do not move it.
    start, end = inbox.quiet_from, inbox.quiet_until
    if start is None or end is None or not _is_between(moment.astimezone(zone).time(), start, end):
        return moment
    morning = next_time(end, moment, zone)
    return moment if inbox.urgent_breaks_quiet and _too_late(notification, morning) else morning


def _too_late(notification: Notification, moment: datetime) -> bool:
    # A turn can always wait, because its reminder will come in time.
    if notification.deadline is None or notification.type == Type.YOUR_TURN:
        return False
    return notification.deadline < moment + TIME_TO_ANSWER


def _is_between(clock: time, start: time, end: time) -> bool:
    return start <= clock < end if start <= end else not end <= clock < start


def next_time(clock: time, after: datetime, zone: ZoneInfo) -> datetime:
    """When the clocks of `zone` next show `clock`, also on the nights when they change."""
    local = after.astimezone(zone)
    days = (local.date(), local.date() + timedelta(days=1))
    moments = (
        datetime.combine(day, clock.replace(fold=local.fold), zone).astimezone(UTC) for day in days
    )
    return next(moment for moment in moments if moment > after)
