"""What all formats share: the tables of a round, their places and their points."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from math import ceil, lcm

from games.engine.standings import MOST_SEATS

LEAGUE, SWISS, KNOCKOUT = "league", "swiss", "knockout"
# One point, in integer units that every share divides, so that equal totals compare equal.
POINT = 2 * lcm(*range(1, MOST_SEATS))


@dataclass(frozen=True)
class Fixture:
    """One table of a round. A play-off has the round and the number of the table that it decides.

    `places` is parallel to `players`. A table that is done and has no places was cancelled.
    The `absent` players share the last place.
    """

    round: int
    number: int
    players: Sequence[int]
    play_off: int = 0
    places: Sequence[int] | None = None
    done: bool = False
    absent: Collection[int] = ()

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1

    @property
    def placed(self) -> dict[int, int]:
        return dict(zip(self.players, self.places, strict=True)) if self.places else {}


@dataclass(frozen=True)
class Progress:
    """A tournament so far. An earlier entrant has a lower number; `fixtures` are in order."""

    format: str
    seats: int
    rounds: int
    entrants: Sequence[int]
    withdrawn: Collection[int] = ()
    fixtures: Sequence[Fixture] = ()
    # Pairs who would rather not meet.
    blocks: Collection[tuple[int, int]] = ()
    # Those of the withdrawn who were removed or suspended.
    expelled: Collection[int] = ()

    @property
    def active(self) -> list[int]:
        return [entrant for entrant in self.entrants if entrant not in self.withdrawn]

    @property
    def last_round(self) -> int:
        return max((fixture.round for fixture in self.fixtures), default=0)

    @property
    def byes(self) -> Counter[int]:
        return Counter(fixture.players[0] for fixture in self.fixtures if fixture.is_bye)

    def fewest_byes(self, players: Sequence[int]) -> list[int]:
        byes = self.byes
        fewest = min(byes[player] for player in players)
        return [player for player in players if byes[player] == fewest]


def table_sizes(players: int, seats: int) -> list[int]:
    """The fewest tables, which differ by one seat at most.

    >>> table_sizes(9, 4), table_sizes(5, 2)
    ([3, 3, 3], [2, 2, 1])
    """
    tables = ceil(players / seats)
    return [players // tables + (number < players % tables) for number in range(tables)]


def in_order(players: Sequence[int], seats: int) -> list[list[int]]:
    """Fills the tables one after another."""
    ends = accumulate(table_sizes(len(players), seats), initial=0)
    return [list(players[start:end]) for start, end in pairwise(ends)]


def round_of(number: int, tables: Iterable[Sequence[int]]) -> list[Fixture]:
    """Byes come last, and are done from the start."""
    return [
        Fixture(number, table, players, places=[1], done=True)
        if len(players) == 1
        else Fixture(number, table, players)
        for table, players in enumerate(sorted(tables, key=lambda table: len(table) == 1), 1)
    ]


def as_places(order: Sequence[int | None]) -> list[int] | None:
    """Lower is better, and None is absent, which is last. With all absent there are no places.

    >>> as_places([1, 3, None, 3])
    [1, 2, 4, 2]
    """
    present = [each for each in order if each is not None]
    places = [1 + sum(own is None or other < own for other in present) for own in order]
    return places if present else None


def settled(fixture: Fixture, order: Sequence[int | None]) -> Fixture:
    """Returns the fixture as done. See `as_places` for `order`."""
    absent = [one for one, own in zip(fixture.players, order, strict=True) if own is None]
    places = as_places(order)
    return replace(fixture, places=places, done=True, absent=absent if places else [])


def points_against(fixture: Fixture, player: int, rivals: Collection[int]) -> int:
    """One point for each of `rivals` placed below the player, and half for each one tied."""
    if player in fixture.absent:
        return 0
    placed = fixture.placed
    others = [place for rival, place in placed.items() if rival != player and rival in rivals]
    halves = sum((place > placed[player]) + (place >= placed[player]) for place in others)
    return halves * POINT // 2


def points_at(fixture: Fixture, player: int, progress: Progress) -> int:
    if fixture.play_off:
        return 0
    if fixture.is_bye:
        return 0 if progress.format == LEAGUE else POINT * (progress.seats - 1)
    won = points_against(fixture, player, fixture.players)
    return won * (progress.seats - 1) // (len(fixture.players) - 1)


def points(progress: Progress) -> Counter[int]:
    totals = Counter[int]()
    for fixture in progress.fixtures:
        for player in fixture.placed:
            totals[player] += points_at(fixture, player, progress)
    return totals
