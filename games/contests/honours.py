"""The honours of the daily deals. Only days that have closed count, since those are public."""

from datetime import timedelta

from django.core.cache import cache
from django.db.models import Q, QuerySet

from accounts.models import User
from games.contests.models import LISTED, NO_MARGIN, SEAT, Entry
from games.models import HOUR

STREAK_DAYS = 7


def honours_of(player: User) -> list[str]:
    """The entries that earned each are cached, and checked each time: one may be struck out."""
    key = f"daily-honours:{player.pk}"
    proofs: dict[str, list[int]] | None = cache.get(key)
    cited = {pk for proof in (proofs or {}).values() for pk in proof}
    if proofs is None or _counted().filter(pk__in=cited).count() < len(cited):
        proofs = _find_proofs(player)
        cache.set(key, proofs, HOUR)
    return list(proofs)


def _counted() -> QuerySet[Entry]:
    closed = Q(contest__day__isnull=False, contest__closing_due_at=None)
    return Entry.objects.filter(LISTED, closed, score__gt=NO_MARGIN)


def _find_proofs(player: User) -> dict[str, list[int]]:
    entries, proofs = _counted().filter(user=player), {}
    lucky = entries.filter(game__seats__number=SEAT, game__seats__performance__chinchones__gt=0)
    if first := lucky.first():
        proofs["chinchon"] = [first.pk]
    by_day = {day: pk for day, pk in entries.values_list("contest__day", "pk") if day}
    for day in by_day:
        week = [day + timedelta(days=later) for later in range(STREAK_DAYS)]
        if all(each in by_day for each in week):
            return proofs | {"streak": [by_day[each] for each in week]}
    return proofs
