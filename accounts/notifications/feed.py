"""Notifications as programs get them: from the route, the socket, webhooks and the export."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from accounts.notifications import wording
from accounts.notifications.models import Notification
from accounts.notifications.selectors import timestamp
from chinchon_site.core.paging import LOG_PAGE


def following(user_id: int, after: int, *, current: bool) -> QuerySet[Notification]:
    """Oldest first. With `current`, only those that are still true."""
    rows = Notification.objects.filter(inbox=user_id, number__gt=after).order_by("number")
    return rows.filter(outdated=False) if current else rows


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
        "current": not notification.outdated,
        "text": line.text,
        "url": settings.SITE_URL + notification.path,
        "players": [None if user.closed_at else user.username for user in line.people],
        "details": line.details,
        "deadline": notification.first_deadline and timestamp(notification.first_deadline),
        "created_at": timestamp(notification.created_at),
    }
