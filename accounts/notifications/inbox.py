"""How the rest of the site tells someone something."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import Q
from django.utils import timezone

from accounts.base import doorbell
from accounts.base.transactions import write_transaction
from accounts.notifications.models import Inbox, Notification


@dataclass(frozen=True)
class Notice:
    user_id: int
    type: str
    game: str
    # The user ids of the other people concerned; none when the opponents are bots.
    about: tuple[int, ...] = ()
    details: dict[str, Any] = field(default_factory=dict)
    # Turns last an hour or more. Only such notices are mailed.
    slow: bool = False
    deadline: datetime | None = None


@dataclass(frozen=True)
class Outdated:
    """This person's earlier notices of these types, in this game, are no longer true."""

    user_id: int
    game: str
    types: tuple[str, ...]


def topic(user_id: int) -> str:
    return f"inbox.{user_id}"


def post(notices: Sequence[Notice], *, outdated: Sequence[Outdated] = ()) -> None:
    """Call it once, near the end of the transaction that made the notices true.

    It locks the inboxes in order of id until that commits, so take no other lock afterwards.
    """
    user_ids = {notice.user_id for notice in notices} | {old.user_id for old in outdated}
    if not user_ids:
        return
    inboxes = _lock(user_ids)
    if outdated:
        matches = [Q(inbox=old.user_id, game=old.game, type__in=old.types) for old in outdated]
        Notification.objects.filter(Q(*matches, _connector=Q.OR), outdated=False).update(
            outdated=True
        )
    _append([notice for notice in notices if not inboxes[notice.user_id].closed], inboxes)
    for user_id in user_ids:
        doorbell.ring(topic(user_id))


def mark_read(user_id: int, game: str | None = None) -> None:
    """Writes nothing, and takes no lock, when nothing is unread."""
    unread = Notification.objects.filter(inbox=user_id, outdated=False, read=False)
    if game is not None:
        unread = unread.filter(game=game)
    if unread.exists():
        with write_transaction():
            _lock([user_id])
            unread.update(read=True)
            doorbell.ring(topic(user_id))


def _lock(user_ids: Collection[int]) -> dict[int, Inbox]:
    rows = Inbox.objects.select_for_update(no_key=True).filter(pk__in=user_ids).order_by("pk")
    return {inbox.pk: inbox for inbox in rows}


def _append(notices: Sequence[Notice], inboxes: dict[int, Inbox]) -> list[Notification]:
    now = timezone.now()
    written = []
    for notice in notices:
        inbox = inboxes[notice.user_id]
        inbox.last_number += 1
        written.append(
            Notification(
                inbox=inbox,
                number=inbox.last_number,
                type=Notification.Type(notice.type),
                game=notice.game,
                about=list(notice.about),
                details=notice.details,
                slow=notice.slow,
                deadline=notice.deadline,
                created_at=now,
            )
        )
    for user_id in {notice.user_id for notice in notices}:
        Inbox.objects.filter(pk=user_id).update(last_number=inboxes[user_id].last_number)
    return Notification.objects.bulk_create(written)
