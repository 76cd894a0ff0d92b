"""Rebuilds every rating from the finished games, in short batches, while games go on ending.

The history is replayed in memory, and each player is then written under the lock that a game's
ending takes. A game that ends meanwhile may start from a figure that is not mended yet. That makes
all its players stale, and the next round replays it. It is over when nobody is stale.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from datetime import datetime, timedelta
from itertools import combinations, groupby
from uuid import UUID, uuid4

from django.db.models import QuerySet
from django.utils import timezone

from chinchon_site.core.paging import in_batches
from chinchon_site.core.transactions import repeat, write_transaction
from games.models import Game, Status
from games.rankings import ratings, skill
from games.rankings.models import (
    ALL_TIME,
    Exclusion,
    Performance,
    Rating,
    RatingChange,
    Recomputation,
    Verdict,
    month_of,
)

GAMES_A_BATCH = 40
PLAYERS_A_BATCH = 20
# A game that ended longer ago than this has been committed, by any machine's clock.
SETTLING = timedelta(minutes=10)
# After this long without a batch, the job takes the work for abandoned and begins it again.
LEASE = timedelta(minutes=2)
FIGURES = [
    *("mu", "sigma", "games", "opponents", "last_game_at"),
    *("points", "provisional", "standing"),
]


class Superseded(Exception):
    """A later recomputation has taken over, and will finish the work."""


def begin() -> UUID:
    """Stops any other run, which may be working from other exclusions."""
    run = uuid4()
    with write_transaction():
        figures = {"run": run, "due_at": timezone.now() + LEASE}
        Recomputation.objects.update_or_create(pk=1, defaults=figures)
    return run


def take_up_if_due() -> None:
    """What an upgrade asked for, or a process left half done."""
    due = Recomputation.objects.filter(due_at__lte=timezone.now())
    if not due.exists():
        return
    with write_transaction():
        run = begin() if due.select_for_update().first() else None
    if run:
        with suppress(Superseded):
            recompute(run)


def recompute(run: UUID) -> int:
    """Returns how many games it rated. Call it outside a transaction."""
    replay = _Replay(run)
    steps = replay.steps()
    repeat(lambda: next(steps, False))
    with write_transaction():
        Recomputation.objects.filter(run=run).delete()
    return replay.games


class _Replay:
    """What `rate_game` keeps in the database, kept in memory."""

    def __init__(self, run: UUID) -> None:
        self.games = 0
        self._run = run
        self._horizon = timezone.now() - SETTLING
        self._excluded = set(Exclusion.objects.values_list("user", flat=True))
        self._ratings: defaultdict[int, dict[str, Rating]] = defaultdict(dict)
        self._meetings: defaultdict[tuple[int, int], list[datetime]] = defaultdict(list)
        self._recent: set[str] = set()
        self._stale: set[int] = set()

    def steps(self) -> Iterator[bool]:
        """Yields after each batch."""
        settled = _rated_games().filter(ended_at__lte=self._horizon)
        for games in in_batches(settled, ("ended_at", "id"), GAMES_A_BATCH):
            self._rate(games, all_stale=True)
            yield True
        yield from self._catch_up(all_stale=True)
        while self._stale:
            players = sorted(self._stale)
            for start in range(0, len(players), PLAYERS_A_BATCH):
                self._mend(players[start : start + PLAYERS_A_BATCH])
                yield True
            yield from self._catch_up(all_stale=False)

    def _catch_up(self, *, all_stale: bool) -> Iterator[bool]:
        # In one query: pages could pass a game that commits late, and then meet its players' next.
        recent = _rated_games().filter(ended_at__gt=self._horizon).order_by("ended_at", "id")
        games = [game_id for game_id in recent if game_id not in self._recent]
        self._recent.update(games)
        for start in range(0, len(games), GAMES_A_BATCH):
            self._rate(games[start : start + GAMES_A_BATCH], all_stale=all_stale)
            yield True

    def _rate(self, games: Sequence[str], *, all_stale: bool) -> None:
        order = ("seat__game__ended_at", "seat__game")
        rows = Performance.objects.filter(seat__game__in=games).order_by(*order)
        changes = []
        for (at, _), seats in groupby(
            rows.values_list(*order, *ratings.ENTRY_COLUMNS), lambda row: row[:2]
        ):
            entries = [ratings.Entry(*row[2:]) for row in seats]
            changes += self._add(at, entries)
            players = {entry.user for entry in entries}
            if all_stale or players & self._stale:
                self._stale |= players
        with self._writing():
            RatingChange.objects.bulk_create(
                changes,
                update_conflicts=True,
                unique_fields=["seat"],
                update_fields=["at", "verdict", "before", "after"],
            )

    def _add(self, at: datetime, entries: Sequence[ratings.Entry]) -> list[RatingChange]:
        def recent_games(one: int, other: int) -> int:
            return sum(met > at - skill.PAIR_WINDOW for met in self._meetings[one, other])

        result = ratings.result_of(at, entries)
        verdicts = skill.judge(result, self._excluded, recent_games)
        counted = sorted(user for user in verdicts if verdicts[user] == Verdict.COUNTED)
        for pair in combinations(counted, 2):
            self._meetings[pair] = [*self._meetings[pair], at][-skill.GAMES_A_PAIR :]
        self.games += 1
        periods = [self._of(result, ALL_TIME), self._of(result, month_of(at))]
        return ratings.apply_result(entries, result, verdicts, *periods)

    def _of(self, result: skill.Result, period: str) -> dict[int, Rating]:
        for user in result.places:
            if period not in self._ratings[user]:
                self._ratings[user][period] = skill.new_rating(user, period)
        return {user: self._ratings[user][period] for user in result.places}

    def _mend(self, players: Sequence[int]) -> None:
        """Stores their ratings, but for those who have ended a game that is not replayed yet."""
        lately = RatingChange.objects.filter(
            user__in=players, at__gt=self._horizon, seat__game__ended_at__gt=self._horizon
        )
        with self._writing():
            ratings.locked_ratings(players, ALL_TIME)
            played = lately.values_list("user", "seat__game")
            mended = {*players} - {user for user, game in played if game not in self._recent}
            Rating.objects.bulk_create(
                # Copies, since saving would give them an id.
                [copy(rating) for user in mended for rating in self._ratings[user].values()],
                update_conflicts=True,
                unique_fields=["user", "period"],
                update_fields=FIGURES,
            )
        self._stale -= mended

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with write_transaction():
            mine = Recomputation.objects.filter(run=self._run)
            if not mine.update(due_at=timezone.now() + LEASE):
                raise Superseded
            yield


def _rated_games() -> QuerySet[Game, str]:
    return Game.objects.filter(rated=True, status=Status.FINISHED).values_list("id", flat=True)
