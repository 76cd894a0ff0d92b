"""Finds ranked players by any part of their name, without reading every name."""

from django.db.models import F, Q, QuerySet

from accounts.models import User
from accounts.names import search_key
from chinchon_site.core.transactions import write_transaction
from games.rankings.models import NameEnding, Rating

# Up to FEW hits are sorted. With more, going down the leaderboard fills a page sooner, and with
# more than MANY it does so before they could even be listed.
FEW, MANY = 300, 5000
SEARCH_ORDER = ("-merit", "user_id")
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
    """To be put in SEARCH_ORDER, which is the leaderboard's."""
    key = search_key(typed)
    start = key.encode()
    endings = NameEnding.objects.filter(ending__gte=start, ending__lt=start + AFTER_ALL_TEXT)
    hits = endings.values("user")
    found = hits[: MANY + 1].count()
    if found <= FEW:
        # SQLite would go down the whole leaderboard rather than sort. The sum hides that index.
        return ratings.filter(user__in=hits).annotate(merit=F("standing") + 0)
    named = Q(user__search_key__contains=key) if found > MANY else Q(user__in=hits)
    return ratings.filter(named).annotate(merit=F("standing"))
