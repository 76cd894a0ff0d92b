"""Finds ranked players by any part of their name, without reading every name."""

from django.db.models import QuerySet

from accounts.base.prepared import prepared
from accounts.base.transactions import write_transaction
from accounts.models import User
from accounts.names import search_key
from games.rankings.models import NameEnding, Rating

# Fewer hits are sorted. With more, going down the leaderboard soon fills a page.
MANY_HITS = 1000
AFTER_ALL_TEXT = b"\xff"


def index_name(user: User) -> None:
    """Guests and closed accounts are never ranked."""
    key = "" if user.is_guest or user.closed_at else user.search_key
    with write_transaction():
        NameEnding.objects.filter(user=user).delete()
        NameEnding.objects.bulk_create(
            (NameEnding(ending=key[start:].encode(), user=user) for start in range(len(key))),
            ignore_conflicts=True,
        )


def with_name_part(ratings: QuerySet[Rating], typed: str) -> QuerySet[Rating]:
    key = search_key(typed)
    span = key.encode(), key.encode() + AFTER_ALL_TEXT
    if _one_hit_too_many(*span):
        return ratings.filter(user__search_key__contains=key)
    return ratings.filter(user__in=_hits(*span))


def _hits(first: bytes, beyond: bytes) -> QuerySet[NameEnding, tuple[int]]:
    return NameEnding.objects.filter(ending__gte=first, ending__lt=beyond).values_list("user")


@prepared
def _one_hit_too_many(first: bytes, beyond: bytes) -> QuerySet[NameEnding, tuple[int]]:
    return _hits(first, beyond)[MANY_HITS : MANY_HITS + 1]
