from collections import Counter
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import Any

from django.db.models import Count, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.shortcuts import get_object_or_404

from accounts.models import NAME_COLUMNS, User
from accounts.notifications.models import Channel, Delivery, Endpoint, Inbox, Notification
from accounts.notifications.timing import REQUESTS, TURNS

UNREAD = Q(outdated=False, read=False)
NEED_THE_READER = (*REQUESTS, Notification.Type.CHAT)


def people_in(notifications: Sequence[Notification]) -> list[list[User]]:
    """The people in each. A guest who has since signed in is shown as their account."""
    ids = {pk for notification in notifications for pk in notification.about}
    people = User.objects.only(*NAME_COLUMNS).in_bulk(ids)
    closed = [pk for pk, user in people.items() if user.closed_at]
    merged = Inbox.objects.filter(pk__in=closed).exclude(successor=None).select_related("successor")
    successors = {inbox.pk: inbox.successor for inbox in merged}

    def person(pk: int, notification: Notification) -> User:
        # If that account was at the same table, it did not take over the guest's seat.
        present = (notification.inbox_id, *notification.about)
        successor = successors.get(pk)
        return successor if successor and successor.pk not in present else people[pk]

    return [[person(pk, each) for pk in each.about] for each in notifications]


def timestamp(when: datetime) -> str:
    return when.astimezone(UTC).isoformat().replace("+00:00", "Z")


def unread(user_id: int, but: str | None = None) -> dict[str, Any]:
    """How many notifications are still true and not yet seen, and which games need the reader."""
    own = Notification.objects.filter(UNREAD, inbox=user_id).values_list("game", "type", "details")
    rows = [row for row in own if row[0] != but]
    games = Counter(game for game, _kind, _details in rows)
    waiting = {
        details.get("series", game) for game, kind, details in rows if kind in NEED_THE_READER
    }
    return {"count": games.total(), "games": dict(games), "waiting": sorted(waiting)}


def turns_in(series: str, user_id: int) -> QuerySet[Notification]:
    """The current turns and reminders of this person in a series."""
    return Notification.objects.filter(
        inbox=user_id, outdated=False, type__in=TURNS, details__series=series
    )


def yet_to_read(user_ids: Collection[int], game: str, kind: str) -> set[int]:
    """Which of these people have an unread notification of this kind about this game."""
    rows = Notification.objects.filter(UNREAD, inbox__in=user_ids, game=game, type=kind)
    return set(rows.values_list("inbox", flat=True))


def last_and_unread(user_ids: Collection[int]) -> dict[int, tuple[int, Counter[str]]]:
    """The number of each person's last notification, and how many are unread by game."""
    rows = Notification.objects.filter(UNREAD, inbox__in=user_ids)
    counts = {pk: Counter[str]() for pk in user_ids}
    for pk, game, count in rows.values_list("inbox", "game").annotate(Count("pk")):
        counts[pk][game] = count
    # Not Inbox.last_number: that row may be pruned, and a socket would look behind for ever.
    kept = Notification.objects.filter(inbox=OuterRef("pk")).order_by("-number").values("number")
    last = dict(Inbox.objects.filter(pk__in=user_ids).values_list("pk", Coalesce(kept[:1], 0)))
    return {pk: (last.get(pk, 0), counts[pk]) for pk in user_ids}


def endpoints(user: User, channel: Channel) -> QuerySet[Endpoint]:
    return Endpoint.objects.filter(inbox=user.pk, channel=channel).order_by("pk")


def webhook(user: User, pk: int) -> Endpoint:
    return get_object_or_404(endpoints(user, Channel.WEBHOOK), pk=pk)


def delivery_log(endpoint: Endpoint) -> QuerySet[Delivery]:
    return endpoint.deliveries.select_related("notification")
