"""A player's rank, without counting everyone ahead of them.

Every 250th row of a leaderboard is noted once a minute, and a rank is counted from the nearest
such landmark above. So the first 250 ranks are exact, and the others may be a minute behind.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby, islice

from django.core.cache import cache
from django.db.models import Q, QuerySet

from accounts.base.prepared import prepared
from games.rankings.models import Rating

# Equal ratings go to the older account.
ORDER = ("-standing", "user_id")
STRIDE = 250
LANDMARK_SECONDS = 60

# Minus the standing, and the user's id: these sort as a leaderboard does.
Position = tuple[int, int]
TOP: Position = (1 - 2**31, 0)


def listed(period: str, programs: bool) -> QuerySet[Rating]:
    players = Q(user__is_active=True, user__is_program=programs)
    return Rating.objects.filter(players, period=period, games__gt=0)


def ahead_of(standing: int, user_id: int) -> Q:
    """The first term lets the database use its index."""
    return Q(standing__gte=standing) & (Q(standing__gt=standing) | Q(user_id__lt=user_id))


def from_here_on(standing: int, user_id: int) -> Q:
    return Q(standing__lte=standing) & (Q(standing__lt=standing) | Q(user_id__gte=user_id))


def ranks_of(ratings: Sequence[Rating], period: str, programs: bool) -> list[int]:
    """`ratings` come in the leaderboard's order."""
    landmarks, ranks = _landmarks(period, programs), []
    positions = [(-rating.standing, rating.user_id) for rating in ratings]
    for stretch, group in groupby(positions, lambda place: bisect_right(landmarks, place) - 1):
        wanted = list(group)
        (high, first), (low, last) = landmarks[stretch], wanted[-1]
        passed = _positions(_between(period, programs, -high, first, -low, last))
        ranks += [stretch * STRIDE + bisect_left(passed, place) + 1 for place in wanted]
    return ranks


def _landmarks(period: str, programs: bool) -> list[Position]:
    key = f"landmarks:{period}:{programs}"
    landmarks: list[Position] | None = cache.get(key)
    if landmarks is None:
        rows = listed(period, programs).order_by(*ORDER).values_list("standing", "user_id")
        landmarks = [TOP, *_positions(islice(rows.iterator(), STRIDE, None, STRIDE))]
        cache.set(key, landmarks, LANDMARK_SECONDS)
    return landmarks


@prepared
def _between(
    period: str, programs: bool, high: int, first: int, low: int, last: int
) -> QuerySet[Rating, tuple[int, int]]:
    rows = listed(period, programs).filter(from_here_on(high, first), ahead_of(low, last))
    return rows.values_list("standing", "user_id")


def _positions(rows: Iterable[tuple[int, int]]) -> list[Position]:
    return sorted((-standing, user_id) for standing, user_id in rows)
