"""This month's daily deals, ranked by the days on which each player beat the bot.

A sum of margins would reward staying away, since the bot wins more days than it loses.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Count, Q, Sum

from accounts.models import NAME_COLUMNS, User
from games.contests.days import daily_id, today
from games.contests.models import LISTED, NO_MARGIN, Entry, Pool
from games.lobby.friends import with_friends

CACHE_SECONDS = 60


class Standing(NamedTuple):
    rank: int
    user_id: int
    won: int
    played: int
    margin: int


def standings(among: User | None = None) -> list[Standing]:
    """With `among`, only that person and their friends. Everybody's may be a minute old."""
    if among:
        return _added_up(with_friends(among))
    return cache.get_or_set(f"month:{today()}", lambda: _added_up(Q()), CACHE_SECONDS) or []


def rows(table: Sequence[Standing]) -> list[dict[str, Any]]:
    """With their players as they are now, so that a suspension hides one at once."""
    shown = User.objects.filter(is_active=True).only(*NAME_COLUMNS)
    users = shown.in_bulk([row.user_id for row in table])
    return [row._asdict() | {"user": users[row.user_id]} for row in table if row.user_id in users]


def _added_up(who: Q) -> list[Standing]:
    last = today()
    days = [daily_id(last.replace(day=day)) for day in range(1, last.day + 1)]
    entries = Entry.objects.filter(
        LISTED, who, contest__in=days, pool=Pool.PEOPLE, score__gt=NO_MARGIN, user__is_active=True
    )
    sums = entries.values_list("user").annotate(
        won=Count("pk", filter=Q(score__gt=0)), played=Count("pk"), total=Sum("score")
    )
    best_first = sums.order_by("-won", "-played", "-total", "user")
    return [Standing(rank, *row) for rank, row in enumerate(best_first, 1)]
