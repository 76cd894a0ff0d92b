"""Each hand of a series has its own notifications. A person is told of them as one game."""

from collections.abc import Hashable, Iterable

from accounts.notifications.models import Notification
from accounts.notifications.timing import TURNS

Type = Notification.Type

# From the least to the most pressing. Any other type is less pressing still.
PRESSING = (Type.YOUR_TURN, Type.REMINDER, Type.TIMEOUT, Type.GAME_OVER)


def merged(notifications: Iterable[Notification]) -> list[Notification]:
    """Keeps one of each series' turns, and one of its timeouts. All else stays, in order."""
    alike: dict[Hashable, list[Notification]] = {}
    for each in notifications:
        kind = Type.YOUR_TURN if each.type in TURNS else each.type
        alike.setdefault((each.series, kind) if each.series else each.pk, []).append(each)
    return [most_pressing(group) for group in alike.values()]


def most_pressing(notifications: Iterable[Notification]) -> Notification:
    """The gravest timeout, or the turn whose time ends first."""

    def weight(each: Notification) -> tuple[float, ...]:
        return (
            PRESSING.index(each.type) if each.type in PRESSING else -1,
            each.details.get("forfeit", False),
            each.details.get("next_forfeits", False),
            -each.deadline.timestamp() if each.deadline else each.number,
        )

    return max(notifications, key=weight)
