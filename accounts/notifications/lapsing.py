"""Outdates the news of a table, contest or tournament that can no longer be joined.

A job does it, because the move that starts a table must not lock the inboxes of a whole club.
"""

from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlsplit

from django.db.models import QuerySet

from accounts.notifications import inbox
from accounts.notifications.models import Notification
from chinchon_site.core.transactions import repeat, write_transaction

AT_ONCE = 20

# For each type in MAY_LAPSE, what can still be joined. Features add theirs in `receivers.py`.
STILL_OPEN: dict[str, QuerySet[Any]] = {}


def outdate_lapsed() -> None:
    for kind, still_open in STILL_OPEN.items():
        current = Notification.objects.filter(outdated=False, type=kind)
        for link in current.values_list("link", flat=True).distinct():
            subject_id = PurePosixPath(urlsplit(link).path).name  # As in /games/ID/.
            if not still_open.filter(pk=subject_id).exists():
                _outdate(current.filter(link=link))


def _outdate(rows: QuerySet[Notification]) -> None:
    def batch() -> bool:
        with write_transaction():
            readers = set(rows.values_list("inbox", flat=True)[:AT_ONCE])
            inbox.lock_all(readers)
            rows.filter(inbox__in=readers).update(outdated=True)
            for reader in readers:
                inbox.publish_change(reader, None)
        return bool(readers)

    repeat(batch)
