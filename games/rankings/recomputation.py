"""Rebuilds every rating from the finished games, in short batches, while games go on ending.

The history is replayed in memory. Each player's ratings are then stored, under the lock that rating
a game takes. A game that ends meanwhile may be rated from a value that is not corrected yet. All
its players then become stale, and the next pass replays it. The run ends when nobody is stale.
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
COMMIT_MARGIN = timedelta(minutes=10)
# If a run stores no batch for this long, the job assumes that it died and starts again.
LEASE = timedelta(minutes=2)
FIGURES = ["mu", "sigma", "games", "opponents", "last_game_at", "points", "provisional", "standing"]


class Superseded(Exception):
    """A later recomputation has taken over, and will finish the work."""


def begin() -> UUID:
    """Stops any other run, which may be working from other exclusions."""
    run = uuid4()
    with write_transaction():
        figures = {"run": run, "due_at": timezone.now() + LEASE}
        Recomputation.objects.update_or_create(pk=1, defaults=figures)
    return run


def run_if_due() -> None:
    """Runs a recomputation that a migration requested, or that a process left unfinished."""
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
    """Does what `rate_game` does, with the ratings held in memory."""

    def __init__(self, run: UUID) -> None:
        self.games = 0
        self._run = run
        self._cutoff = timezone.now() - COMMIT_MARGIN
        self._excluded = set(Exclusion.objects.values_list("user", flat=True))
        self._ratings: defaultdict[int, dict[str, Rating]] = defaultdict(dict)
        self._meetings: defaultdict[tuple[int, int], list[datetime]] = defaultdict(list)
        self._recent: set[str] = set()
        self._stale: set[int] = set()

    def steps(self) -> Iterator[bool]:
        """Yields after each batch."""
        settled = _rated_games().filter(ended_at__lte=self._cutoff)
        for games in in_batches(settled, ("ended_at", "id"), GAMES_A_BATCH):
            self._rate(games, all_stale=True)
            yield True
        yield from self._catch_up(all_stale=True)
        while self._stale:
            players = sorted(self._stale)
            for start in range(0, len(players), PLAYERS_A_BATCH):
                self._store(players[start : start + PLAYERS_A_BATCH])
                yield True
            yield from self._catch_up(all_stale=False)

    def _catch_up(self, *, all_stale: bool) -> Iterator[bool]:
        # One query: paging could skip a game that commits late, yet see its players' next game.
        recent = _rated_games().filter(ended_at__gt=self._cutoff).order_by("ended_at", "id")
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
        periods = [self._ratings_of(result, ALL_TIME), self._ratings_of(result, month_of(at))]
        return ratings.apply_result(entries, result, verdicts, *periods)

    def _ratings_of(self, result: skill.Result, period: str) -> dict[int, Rating]:
        for user in result.places:
            if period not in self._ratings[user]:
                self._ratings[user][period] = skill.new_rating(user, period)
        return {user: self._ratings[user][period] for user in result.places}

    def _store(self, players: Sequence[int]) -> None:
        """Stores their ratings, except for players with a game that is not replayed yet."""
        lately = RatingChange.objects.filter(
            user__in=players, at__gt=self._cutoff, seat__game__ended_at__gt=self._cutoff
        )
        with self._writing():
            ratings.locked_ratings(players, ALL_TIME)
            played = lately.values_list("user", "seat__game")
            stored = {*players} - {user for user, game in played if game not in self._recent}
            Rating.objects.bulk_create(
                # Copies, since saving would give them an id.
                [copy(rating) for user in stored for rating in self._ratings[user].values()],
                update_conflicts=True,
                unique_fields=["user", "period"],
                update_fields=FIGURES,
            )
        self._stale -= stored

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with write_transaction():
            mine = Recomputation.objects.filter(run=self._run)
            if not mine.update(due_at=timezone.now() + LEASE):
                raise Superseded
            yield


def _rated_games() -> QuerySet[Game, str]:
    finished = Game.objects.filter(rated=True, status=Status.FINISHED, part_of=None)
    return finished.values_list("id", flat=True)
