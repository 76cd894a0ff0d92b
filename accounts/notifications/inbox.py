"""Creates notifications and marks them read. The rest of the site calls `post`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from allauth.account.models import EmailAddress
from django.db import connection
from django.db.models import Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import GuestAddress
from accounts.notifications import selectors, timing
from accounts.notifications.models import Channel, Delivery, Endpoint, Inbox, Notification
from chinchon_site.core import jobs, pubsub
from chinchon_site.core.prepared import execute, insert
from chinchon_site.core.transactions import write_transaction

DELIVERY_JOB = "deliver_notifications"
# It runs on every turn, and the ORM has no UPDATE ... RETURNING. It also learns who has a channel,
# so that those with none cost no further query.
RESERVE = f"""
    UPDATE {Inbox._meta.db_table} SET last_number = last_number + %s WHERE user_id = %s
    RETURNING last_number, closed, mail, push,
        EXISTS (SELECT 1 FROM {EmailAddress._meta.db_table} e WHERE e.user_id = %s AND e.verified)
        OR EXISTS (
            SELECT 1 FROM {GuestAddress._meta.db_table} g WHERE g.user_id = %s AND g.verified
        ),
        EXISTS (SELECT 1 FROM {Endpoint._meta.db_table} e WHERE e.inbox_id = %s)
"""
# These also run on every turn, and building them in the ORM costs more than running them.
OUTDATE = f"""
    UPDATE {Notification._meta.db_table} SET outdated = TRUE
    WHERE inbox_id = %s AND game = %s AND NOT outdated AND type IN ({{types}})
"""
READ_GAME = f"""
    UPDATE {Notification._meta.db_table} SET "read" = TRUE
    WHERE inbox_id = %s AND game = %s AND NOT outdated AND NOT "read"
"""


@dataclass(frozen=True)
class NewNotification:
    user_id: int
    type: str
    game: str
    # The user ids of the other people concerned; none when the opponents are bots.
    about: tuple[int, ...] = ()
    details: dict[str, Any] = field(default_factory=dict)
    # Turns last an hour or more. Only such notifications are mailed.
    slow: bool = False
    deadline: datetime | None = None
    # A path on this site, if not the game's page.
    link: str = ""


@dataclass(frozen=True)
class Outdated:
    """This person's earlier notifications of these types, in this game, are no longer true."""

    user_id: int
    game: str
    types: tuple[str, ...]


@dataclass(frozen=True)
class Hold:
    """Reschedules this person's unsent mail and pushes about a series, so that they go as one."""

    user_id: int
    series: str
    until: datetime


@dataclass
class _Reserved:
    """A locked inbox, as RESERVE returns it."""

    last_number: int
    closed: bool
    mail: str
    push: bool
    has_address: bool
    has_endpoints: bool


def topic(user_id: int) -> str:
    return f"inbox.{user_id}"


def listeners() -> set[int]:
    """The accounts whose topic has a listener in this process. From any thread."""
    parts = (name.partition(".") for name in tuple(pubsub.topics()))
    return {int(user_id) for kind, _dot, user_id in parts if kind == "inbox"}


def post(
    news: Sequence[NewNotification],
    *,
    outdated: Sequence[Outdated] = (),
    holds: Sequence[Hold] = (),
) -> None:
    """Call it once, near the end of the transaction that caused the notifications.

    It locks the inboxes in order of id until that commits, so take no other lock afterwards.
    """
    user_ids = {new.user_id for new in news} | {old.user_id for old in outdated}
    user_ids |= {hold.user_id for hold in holds}
    if not user_ids:
        return
    counts = Counter(new.user_id for new in news)
    inboxes = {user_id: _reserve(user_id, counts[user_id]) for user_id in sorted(user_ids)}
    for old in outdated:
        _outdate(old)
    written = _append([each for each in news if not inboxes[each.user_id].closed], inboxes)
    _queue_deliveries(written, inboxes)
    for hold in holds:
        if inboxes[hold.user_id].has_address or inboxes[hold.user_id].has_endpoints:
            _hold(hold)
    changes: list[NewNotification | Outdated] = [*news, *outdated]
    for user_id, game in {(each.user_id, each.game) for each in changes}:
        publish_change(user_id, game)


def move_deadlines(user_ids: QuerySet[Any, Any], deadline: Subquery) -> None:
    """Gives these people's current notifications a new deadline, found from OuterRef("game")."""
    standing = Notification.objects.filter(inbox__in=user_ids, outdated=False)
    standing.exclude(deadline=None).update(deadline=deadline)


def mark_read(user_id: int, game: str | None = None, *, link: str = "") -> None:
    """Marks all, or only a game's or a page's. It takes no lock if none is unread."""
    unread = Notification.objects.filter(selectors.UNREAD, inbox=user_id)
    if game is not None:
        unread = unread.filter(game=game)
    if link:
        unread = unread.filter(link__startswith=link)
    if unread.exists():
        with locked(user_id):
            unread.update(read=True)
            publish_change(user_id, game)


def mark_game_read(user_id: int, game: str) -> None:
    """As `mark_read`, in one statement, for a caller that is in a write transaction already."""
    if connection.features.has_select_for_update:
        lock_all([user_id])
    with connection.cursor() as cursor:
        cursor.execute(READ_GAME, [user_id, game])
        if cursor.rowcount:
            publish_change(user_id, game)


def mark_series_read(user_id: int, series: str) -> None:
    """Marks all but its turns, which are seen hand by hand. The caller holds the inbox's lock."""
    of_series = Q(details__series=series) | Q(game=series, type="chat")
    unread = Notification.objects.filter(selectors.UNREAD, of_series, inbox=user_id)
    if unread.exclude(type__in=timing.TURNS).update(read=True):
        publish_change(user_id, None)


@contextmanager
def locked(user_id: int) -> Iterator[Inbox]:
    """A transaction in which nobody else changes this person's notifications or deliveries."""
    with write_transaction():
        yield Inbox.objects.select_for_update(no_key=True).get(pk=user_id)


def lock_all(user_ids: Iterable[int | None]) -> None:
    """Locks several inboxes, in id order, until the transaction ends."""
    inboxes = Inbox.objects.filter(pk__in=user_ids).order_by("pk")
    list(inboxes.select_for_update(no_key=True).values_list("pk"))


def publish_change(user_id: int, game: str | None) -> None:
    """The message carries the game's id. A page that shows that game ignores it, saving a query."""
    pubsub.publish(topic(user_id), {"game": game} if game else None)


def _outdate(old: Outdated) -> None:
    types = ", ".join(["%s"] * len(old.types))
    execute(OUTDATE.format(types=types), [old.user_id, old.game, *old.types])


def _hold(hold: Hold) -> None:
    unsent = Delivery.objects.filter(
        inbox=hold.user_id,
        channel__in=(Channel.MAIL, Channel.PUSH),
        due_at__isnull=False,
        attempts=0,
        notification__type__in=timing.HELD,
        notification__details__series=hold.series,
    )
    if unsent.update(due_at=hold.until) and hold.until <= timezone.now():
        jobs.wake(DELIVERY_JOB)


def _reserve(user_id: int, count: int) -> _Reserved:
    """Locks the inbox and takes `count` numbers. `last_number` comes back as it was before."""
    inbox = _Reserved(*execute(RESERVE, [count, *[user_id] * 4])[0])
    inbox.last_number -= count
    return inbox


def _append(news: Sequence[NewNotification], inboxes: dict[int, _Reserved]) -> list[Notification]:
    now = timezone.now()
    written = []
    for new in news:
        inbox = inboxes[new.user_id]
        inbox.last_number += 1
        written.append(
            Notification(
                inbox_id=new.user_id,
                number=inbox.last_number,
                type=Notification.Type(new.type),
                game=new.game,
                about=list(new.about),
                details=new.details,
                slow=new.slow,
                link=new.link,
                deadline=new.deadline,
                first_deadline=new.deadline,
                created_at=now,
            )
        )
    for notification in written:
        insert(notification)
    return written


def _queue_deliveries(notifications: Sequence[Notification], inboxes: dict[int, _Reserved]) -> None:
    """Writes a delivery for each channel that wants each notification."""
    owners = {each.inbox_id for each in notifications if inboxes[each.inbox_id].has_endpoints}
    endpoints = list(Endpoint.objects.filter(inbox__in=owners, active=True)) if owners else []
    deliveries = []
    for notification in notifications:
        reserved = inboxes[notification.inbox_id]
        if not (reserved.has_address or reserved.has_endpoints):
            continue
        inbox = Inbox(user_id=notification.inbox_id, mail=reserved.mail, push=reserved.push)
        ways: list[tuple[str, Endpoint | None]] = [
            (endpoint.channel, endpoint) for endpoint in endpoints if endpoint.takes(notification)
        ]
        if reserved.has_address:
            ways.append((Channel.MAIL, None))
        deliveries += [
            Delivery(
                inbox=inbox,
                channel=channel,
                endpoint=endpoint,
                notification=notification,
                due_at=timing.earliest(channel, notification),
            )
            for channel, endpoint in ways
            if timing.is_wanted(channel, notification, inbox)
        ]
    for delivery in deliveries:
        insert(delivery)
    now = timezone.now()
    if any(delivery.due_at and delivery.due_at <= now for delivery in deliveries):
        jobs.wake(DELIVERY_JOB)
