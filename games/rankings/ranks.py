"""A player's rank, without counting everyone ahead of them.

The first 250 ranks are counted, and so are exact. The others are looked up in the leaderboard's
order as it was noted within the last minute, which the cache holds in stretches.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from django.core.cache import cache
from django.db.models import Q, QuerySet

from games.rankings.models import Rating

# Equal ratings go to the older account.
ORDER = ("-standing", "user_id")
EXACT = 250
STRETCH = 1000
NOTED_SECONDS = 60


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
    if not ratings:
        return []
    positions = _positions((rating.standing, rating.user_id) for rating in ratings)
    last = ratings[-1]
    above = _in_order(period, programs).filter(ahead_of(last.standing, last.user_id))
    top = _positions(above[:EXACT])
    counted = [ahead for each in positions if (ahead := bisect_left(top, each)) < EXACT]
    noted = _noted_ahead(positions[len(counted) :], period, programs)
    return [ahead + 1 for ahead in (*counted, *(max(EXACT, ahead) for ahead in noted))]


def _noted_ahead(positions: Sequence[int], period: str, programs: bool) -> list[int]:
    if not positions:
        return []
    board = f"ranks:{period}:{programs}"
    if starts := cache.get(board):
        numbers = [max(0, bisect_right(starts, position) - 1) for position in positions]
        keys = {f"{board}:{number}" for number in numbers}
        if len(stretches := cache.get_many(keys)) == len(keys):
            return [
                number * STRETCH + bisect_left(stretches[f"{board}:{number}"], position)
                for number, position in zip(numbers, positions, strict=True)
            ]
    order = _positions(_in_order(period, programs).iterator())
    for number, start in enumerate(range(0, len(order), STRETCH)):
        cache.set(f"{board}:{number}", order[start : start + STRETCH], 2 * NOTED_SECONDS)
    cache.set(board, order[::STRETCH], NOTED_SECONDS)
    return [bisect_left(order, position) for position in positions]


def _in_order(period: str, programs: bool) -> QuerySet[Rating, tuple[int, int]]:
    return listed(period, programs).order_by(*ORDER).values_list("standing", "user_id")


def _positions(rows: Iterable[tuple[int, int]]) -> Sequence[int]:
    """One number for each standing and user, which grows down the leaderboard."""
    return array("q", (user_id - (standing << 40) for standing, user_id in rows))
