"""A player's rank, without counting everyone ahead of them.

The first 250 ranks come from the database, and are exact. Lower ranks are found by binary search in
a copy of the leaderboard that is at most a minute old. The cache holds that copy in chunks.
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
CHUNK = 1000
CACHE_SECONDS = 60


def listed(period: str, programs: bool) -> QuerySet[Rating]:
    players = Q(user__is_active=True, user__is_program=programs)
    return Rating.objects.filter(players, period=period, games__gt=0)


def ahead_of(standing: int, user_id: int) -> Q:
    """The first term lets the database use its index."""
    return Q(standing__gte=standing) & (Q(standing__gt=standing) | Q(user_id__lt=user_id))


def at_or_below(standing: int, user_id: int) -> Q:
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
    cached = _cached_ahead(positions[len(counted) :], period, programs)
    return [ahead + 1 for ahead in (*counted, *(max(EXACT, ahead) for ahead in cached))]


def _cached_ahead(positions: Sequence[int], period: str, programs: bool) -> list[int]:
    if not positions:
        return []
    board = f"ranks:{period}:{programs}"
    if starts := cache.get(board):
        numbers = [max(0, bisect_right(starts, position) - 1) for position in positions]
        keys = {f"{board}:{number}" for number in numbers}
        if len(chunks := cache.get_many(keys)) == len(keys):
            return [
                number * CHUNK + bisect_left(chunks[f"{board}:{number}"], position)
                for number, position in zip(numbers, positions, strict=True)
            ]
    order = _positions(_in_order(period, programs).iterator())
    for number, start in enumerate(range(0, len(order), CHUNK)):
        cache.set(f"{board}:{number}", order[start : start + CHUNK], 2 * CACHE_SECONDS)
    cache.set(board, order[::CHUNK], CACHE_SECONDS)
    return [bisect_left(order, position) for position in positions]


def _in_order(period: str, programs: bool) -> QuerySet[Rating, tuple[int, int]]:
    return listed(period, programs).order_by(*ORDER).values_list("standing", "user_id")


def _positions(rows: Iterable[tuple[int, int]]) -> Sequence[int]:
    """Packs each standing and user id into one integer that sorts in the leaderboard's order."""
    return array("q", (user_id - (standing << 40) for standing, user_id in rows))
