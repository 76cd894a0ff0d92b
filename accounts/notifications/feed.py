"""Notifications as programs get them: from the route, the socket, webhooks and the export."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.notifications import wording
from accounts.notifications.models import Notification
from accounts.notifications.selectors import timestamp
from chinchon_site.core.paging import LOG_PAGE

# How long it stays true that a tournament "starts in a few minutes".
SOON = timedelta(minutes=15)


def following(user_id: int, after: int, *, current: bool) -> QuerySet[Notification]:
    """Oldest first. With `current`, only those that are still true."""
    rows = Notification.objects.filter(inbox=user_id, number__gt=after).order_by("number")
    begun = Q(type=Notification.Type.TOURNAMENT_SOON, created_at__lt=timezone.now() - SOON)
    return rows.filter(outdated=False).exclude(begun) if current else rows


def first_page(notifications: QuerySet[Notification]) -> list[dict[str, Any]]:
    return present(list(notifications[:LOG_PAGE]))


def present(notifications: Sequence[Notification]) -> list[dict[str, Any]]:
    """In the current language. More notifications cost no more queries."""
    return [_entry(line) for line in wording.lines(notifications)]


def _entry(line: wording.Line) -> dict[str, Any]:
    notification = line.notification
    return {
        "number": notification.number,
        "type": notification.type,
        "game": notification.game,
        "current": _is_current(notification),
        "text": line.text,
        "url": settings.SITE_URL + notification.path,
        "players": [None if user.closed_at else user.username for user in line.people],
        "details": line.details,
        "deadline": notification.first_deadline and timestamp(notification.first_deadline),
        "created_at": timestamp(notification.created_at),
    }


def _is_current(notification: Notification) -> bool:
    lapses = notification.type == Notification.Type.TOURNAMENT_SOON
    return not (
        notification.outdated or (lapses and notification.created_at < timezone.now() - SOON)
    )
