"""How a player has fared alone against each bot, and which to play next."""

from typing import Any

from django.core.cache import cache
from django.db import transaction
from django.db.models import Count, Q, QuerySet

from accounts.models import User
from games.bots.levels import LEVELS
from games.lobby.selectors import visible_seats
from games.models import HOUR, Seat, Status
from games.play.origins import is_an_entry

# One win may be luck.
WINS_TO_MOVE_UP = 2


def record_of(seats: QuerySet[Seat]) -> dict[str, Any]:
    """`seats` are one player's. Contests are left out, because they have their own standings."""
    duels = seats.filter(game__status=Status.FINISHED, game__seat_count=2)
    by_rival = duels.exclude(is_an_entry()).values_list("game__seats__bot")
    counts = by_rival.annotate(won=Count("pk", filter=Q(place=1)), played=Count("pk"))
    found = {level: (won, played) for level, won, played in counts}
    levels, suggested = [], 0
    for step, level in enumerate(LEVELS):
        won, played = found.get(level, (0, 0))
        levels.append({"level": level, "won": won, "lost": played - won})
        if won:
            suggested = min(step + (won >= WINS_TO_MOVE_UP), len(LEVELS) - 1)
    return {"levels": levels, "next": LEVELS[suggested]}


def own_record(user: User) -> dict[str, Any]:
    """Cached, because New game shows it and the query slows as a player's games add up."""
    if (record := cache.get(_key(user.pk))) is None:
        record = record_of(visible_seats(user, user))
        cache.set(_key(user.pk), record, HOUR)
    return dict(record)


def forget(user_id: int) -> None:
    transaction.on_commit(lambda: cache.delete(_key(user_id)), robust=True)


def _key(user_id: int) -> str:
    return f"bot-record:{user_id}"
