"""A season's standings, worked out from its games, so that finishing one writes nothing more."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from django.core.cache import cache
from django.db.models import QuerySet

from accounts.models import NAME_COLUMNS, User
from games.clubs.models import Season
from games.clubs.seasons import games_in
from games.models import Game, Seat

# A new result changes the cache key, so it shows at once. The games that a guest brings to an
# account on signing in show only when the cache expires.
KEPT_SECONDS = 60


@dataclass
class Score:
    games: int = 0
    wins: int = 0
    points: float = 0


@dataclass
class Duel:
    """How often one player was placed above, level with and below another."""

    ahead: int = 0
    level: int = 0
    behind: int = 0


@dataclass(frozen=True)
class Standing:
    rank: int
    user: User
    score: Score
    duel: Duel | None


def standings(season: Season, player: User | None = None) -> list[Standing]:
    """Of today's members, less the suspended, by points and then wins.

    Each `duel` is `player`'s against that row.
    """
    scores, duels = _scores(season), _duels(season, player) if player else {}
    members = User.objects.filter(memberships__club=season.club_id, is_active=True)
    by_name = members.only(*NAME_COLUMNS).order_by("search_key")
    played = [user for user in by_name if user.pk in scores]

    def merit(user: User) -> tuple[float, int]:
        return scores[user.pk].points, scores[user.pk].wins

    rows: list[Standing] = []
    for _, level in groupby(sorted(played, key=merit, reverse=True), merit):
        rank = len(rows) + 1
        rows += [Standing(rank, user, scores[user.pk], duels.get(user.pk)) for user in level]
    return rows


def _scores(season: Season) -> dict[int, Score]:
    """One point for each person placed below, and half for each placed level."""
    games = games_in(season)
    key = f"season:{season.club_id}:{season.number}:{games.count()}"
    scores: dict[int, Score] | None = cache.get(key)
    if scores is None:
        scores = {}
        for places in _places(games):
            for user, own in places.items():
                score = scores.setdefault(user, Score())
                others = [place for rival, place in places.items() if rival != user]
                score.games += 1
                score.wins += own <= min(others)
                score.points += sum(place > own for place in others) + others.count(own) / 2
        cache.set(key, scores, KEPT_SECONDS)
    return scores


def _duels(season: Season, player: User) -> dict[int, Duel]:
    duels: defaultdict[int, Duel] = defaultdict(Duel)
    for places in _places(games_in(season).filter(seats__user=player)):
        own = places.pop(player.pk)
        for rival, place in places.items():
            duels[rival].ahead += own < place
            duels[rival].level += own == place
            duels[rival].behind += own > place
    return duels


def _places(games: QuerySet[Game]) -> Iterator[dict[int, int]]:
    """Each game's places by person. Bots are left out, and so is a game with nobody to beat."""
    seats = Seat.objects.filter(game__in=games, user__isnull=False).order_by("game")
    for _, table in groupby(seats.values_list("game", "user", "place"), itemgetter(0)):
        if len(places := {user: place for _, user, place in table if place}) > 1:
            yield places
