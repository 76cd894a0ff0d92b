"""The title of the table, club, contest or tournament that a notification is about.

A notification stores only the id. The title is looked up whenever it is read or sent, so one that
has been changed or erased is never shown again.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from accounts.notifications.models import Notification

# Takes ids and the reader's user id. Returns (id, title) for those that the reader may know.
Source = Callable[[Collection[str], int], Iterable[tuple[str, str]]]

_sources: dict[str, Source] = {}


def source(key: str) -> Callable[[Source], Source]:
    """Registers the titles of the ids that `details` hold under `key`. "game" is for tables."""

    def register(look_up: Source) -> Source:
        _sources[key] = look_up
        return look_up

    return register


def details_of(notifications: Sequence[Notification]) -> list[dict[str, Any]]:
    """The details of each, with `title` if it has one. One query for each kind of thing."""
    wanted: dict[tuple[str, int], set[str]] = defaultdict(set)
    subjects = [(each.inbox_id, *_subject(each)) for each in notifications]
    for reader, key, pk in subjects:
        if key:
            wanted[key, reader].add(pk)
    found = {
        (reader, key, pk): {"title": title}
        for (key, reader), ids in wanted.items()
        for pk, title in _sources[key](ids, reader)
        if title
    }
    return [
        found.get(subject, {}) | each.details
        for each, subject in zip(notifications, subjects, strict=True)
    ]


def _subject(notification: Notification) -> tuple[str, str]:
    if notification.type == Notification.Type.TABLE_STARTING:
        return "game", notification.game
    named = ((key, pk) for key, pk in notification.details.items() if key in _sources)
    return next(named, ("", ""))
