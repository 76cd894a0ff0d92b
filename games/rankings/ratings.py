"""Rates each game in the transaction that ends it, and all of them again on request."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import combinations, groupby
from typing import NamedTuple

from django.db import connection

from chinchon_site.core.transactions import write_transaction
from games.models import Game, Status
from games.rankings import skill
from games.rankings.models import (
    ALL_TIME,
    Exclusion,
    Performance,
    Rating,
    RatingChange,
    Verdict,
    month_of,
)

BATCH = 2000


class Entry(NamedTuple):
    seat: int
    user: int
    place: int
    left_early: bool


ENTRY_COLUMNS = ("seat", "seat__user", "seat__place", "left_early")


def rate_game(game: Game) -> None:
    played = Performance.objects.filter(seat__game=game)
    entries = [Entry(*row) for row in played.values_list(*ENTRY_COLUMNS)]
    users = sorted(entry.user for entry in entries)
    all_time = locked_ratings(users, ALL_TIME)
    result = _result(_end_after_earlier_games(game, all_time), entries)
    monthly = locked_ratings(users, month_of(result.at))

    def recent_games(one: int, other: int) -> int:
        since = result.at - skill.PAIR_WINDOW
        counted = RatingChange.objects.filter(verdict=Verdict.COUNTED, at__gt=since)
        theirs = counted.filter(user=other).values("seat__game")
        return counted.filter(user=one, seat__game__in=theirs).count()

    excluded = set(Exclusion.objects.filter(user__in=users).values_list("user", flat=True))
    verdicts = skill.judge(result, excluded, recent_games)
    RatingChange.objects.bulk_create(_apply(entries, result, verdicts, all_time, monthly))
    for rating in [*all_time.values(), *monthly.values()]:
        rating.save()


def recompute() -> int:
    """Rebuilds every rating from the finished games, in the order they ended. Returns how many."""
    with write_transaction():
        if connection.vendor == "postgresql":
            # A game that ends meanwhile waits, and is then rated from the new figures.
            connection.cursor().execute(f"LOCK TABLE {Rating._meta.db_table} IN EXCLUSIVE MODE")
        Rating.objects.all().delete()
        RatingChange.objects.all().delete()
        ledger = _Ledger()
        for ended_at, entries in _history():
            ledger.add(ended_at, entries)
        ledger.save()
    return ledger.games


class _Ledger:
    """What `rate_game` keeps in the database, kept in memory."""

    def __init__(self) -> None:
        self.games = 0
        self._excluded = set(Exclusion.objects.values_list("user", flat=True))
        self._ratings: dict[tuple[int, str], Rating] = {}
        self._meetings: defaultdict[tuple[int, int], list[datetime]] = defaultdict(list)
        self._changes: list[RatingChange] = []

    def add(self, at: datetime, entries: Sequence[Entry]) -> None:
        def recent_games(one: int, other: int) -> int:
            latest = self._meetings[one, other][-skill.GAMES_A_PAIR :]
            return sum(met > at - skill.PAIR_WINDOW for met in latest)

        result = _result(at, entries)
        verdicts = skill.judge(result, self._excluded, recent_games)
        periods = [self._of(result, ALL_TIME), self._of(result, month_of(at))]
        self._changes += _apply(entries, result, verdicts, *periods)
        counted = sorted(user for user in verdicts if verdicts[user] == Verdict.COUNTED)
        for pair in combinations(counted, 2):
            self._meetings[pair].append(at)
        self.games += 1
        if len(self._changes) >= BATCH:
            RatingChange.objects.bulk_create(self._changes)
            self._changes = []

    def save(self) -> None:
        RatingChange.objects.bulk_create(self._changes)
        Rating.objects.bulk_create(self._ratings.values(), BATCH)

    def _of(self, result: skill.Result, period: str) -> dict[int, Rating]:
        for user in result.places:
            if (user, period) not in self._ratings:
                self._ratings[user, period] = skill.new_rating(user, period)
        return {user: self._ratings[user, period] for user in result.places}


def _history() -> Iterator[tuple[datetime, list[Entry]]]:
    rated = Performance.objects.filter(seat__game__rated=True, seat__game__status=Status.FINISHED)
    order = ("seat__game__ended_at", "seat__game")
    rows = rated.order_by(*order).values_list(*order, *ENTRY_COLUMNS).iterator(BATCH)
    for (ended_at, _), seats in groupby(rows, lambda row: row[:2]):
        yield ended_at, [Entry(*row[2:]) for row in seats]


def _result(at: datetime, entries: Sequence[Entry]) -> skill.Result:
    places = {entry.user: entry.place for entry in entries}
    return skill.Result(at, places, [entry.user for entry in entries if entry.left_early])


def _apply(
    entries: Sequence[Entry],
    result: skill.Result,
    verdicts: Mapping[int, Verdict],
    all_time: Mapping[int, Rating],
    monthly: Mapping[int, Rating],
) -> list[RatingChange]:
    before = {user: rating.points for user, rating in all_time.items()}
    skill.update(all_time, result, verdicts)
    skill.update(monthly, result, verdicts)
    return [
        RatingChange(
            seat_id=seat,
            user_id=user,
            at=result.at,
            verdict=verdicts[user],
            before=before[user],
            after=all_time[user].points,
        )
        for seat, user, *_ in entries
    ]


def locked_ratings(users: Sequence[int], period: str) -> dict[int, Rating]:
    """In order of user id, so that games that end together wait for each other in turn."""
    missing = [skill.new_rating(user, period) for user in users]
    Rating.objects.bulk_create(missing, ignore_conflicts=True)
    rows = Rating.objects.select_for_update().filter(user__in=users, period=period)
    return {rating.user_id: rating for rating in rows.order_by("user")}


def _end_after_earlier_games(game: Game, ratings: Mapping[int, Rating]) -> datetime:
    """Makes the order of `ended_at` the order of rating, which a recomputation relies on.

    A game that ended first can get the ratings' lock second, and machines' clocks differ.
    """
    assert game.ended_at is not None
    latest = max(filter(None, (rating.last_game_at for rating in ratings.values())), default=None)
    if latest and latest >= game.ended_at:
        game.ended_at = latest + timedelta(microseconds=1)
        game.save(update_fields=["ended_at"])
    return game.ended_at
