"""Finds players by any part of their name, without reading every name."""

from typing import Any

from django.db.models import Case, F, Q, QuerySet, When

from accounts.models import User
from accounts.names import search_key
from accounts.services.selectors import unique_name_in
from chinchon_site.core.transactions import write_transaction
from games.rankings.models import NameEnding, Rating

# The best plan depends on the number of matches. Up to FEW are fetched and sorted. With more, it is
# faster to scan the leaderboard for their ids, and with more than MANY to scan it by name alone.
FEW, MANY = 300, 5000
SEARCH_ORDER = ("-sort_key", "user_id")
EXACT_FIRST = ("distance", "id")
AFTER_ALL_TEXT = b"\xff"


def index_name(user: User) -> None:
    """Guests and closed accounts are never found."""
    words = [] if user.is_guest or user.closed_at else [user.search_key, *user.nickname_key.split()]
    endings = {word[start:].encode() for word in words for start in range(len(word))}
    with write_transaction():
        NameEnding.objects.filter(user=user).delete()
        NameEnding.objects.bulk_create(
            (NameEnding(ending=ending, user=user) for ending in endings),
            ignore_conflicts=True,
        )


def with_name_part(ratings: QuerySet[Rating], typed: str) -> QuerySet[Rating]:
    """Order the result by SEARCH_ORDER, which is the leaderboard's order."""
    key = search_key(unique_name_in(typed) or typed)
    called = Q(user__search_key__contains=key) | Q(
        user__nickname_key__contains=key, user__listed=True
    )
    hits, ratings = _with_part(max(key.split(), key=len, default=key)), ratings.filter(called)
    found = hits[: MANY + 1].count()
    if found <= FEW:
        # Adding 0 stops SQLite from scanning the leaderboard's whole index to avoid a sort.
        return ratings.filter(user__in=hits).annotate(sort_key=F("standing") + 0)
    named = Q() if found > MANY else Q(user__in=hits)
    return ratings.filter(named).annotate(sort_key=F("standing"))


def players_called(typed: str) -> QuerySet[User]:
    """Listed players with each word in one of their names. Order the result by EXACT_FIRST."""
    words = search_key(unique_name_in(typed) or typed).replace("@", " ").split()
    players = User.objects.filter(listed=True, is_active=True)
    for word in words:
        players = players.filter(Q(search_key__contains=word) | Q(nickname_key__contains=word))
    whole = " ".join(words)
    distance = Case(When(search_key=whole, then=0), When(nickname_key=whole, then=1), default=2)
    hits = _with_part(max(words, key=len)) if words else []
    return players.filter(pk__in=hits).annotate(distance=distance)


def _with_part(key: str) -> QuerySet[NameEnding, Any]:
    start = key.encode()
    endings = NameEnding.objects.filter(ending__gte=start, ending__lt=start + AFTER_ALL_TEXT)
    return endings.values("user")
