"""The better half of each table goes on, until one table is left."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil

from games.tournaments.formats.fixtures import Fixture, Progress, in_order, table_sizes

MOST_PLAY_OFFS = 3


@dataclass(frozen=True)
class Cut:
    """How a table stands. `last` is the table itself, or its latest play-off."""

    last: Fixture
    through: Sequence[int]
    undecided: Sequence[int] = ()


def cuts(progress: Progress, number: int) -> list[Cut]:
    """One for each table of that round."""
    fixtures = (fixture for fixture in progress.fixtures if fixture.round == number)
    tables = [list(chain) for _, chain in groupby(fixtures, lambda fixture: fixture.number)]
    final = len(tables) == 1
    return [
        _cut(progress, chain, 1 if final else ceil(len(chain[0].players) / 2)) for chain in tables
    ]


def _cut(progress: Progress, chain: Sequence[Fixture], room: int) -> Cut:
    through: list[int] = []
    for fixture in chain:
        if not (placed := fixture.placed):
            return Cut(fixture, through, () if fixture.done else fixture.players)
        last_in = sorted(placed.values())[room - len(through) - 1]
        through += sorted((one for one in placed if placed[one] < last_in), key=placed.__getitem__)
        level = [one for one in placed if placed[one] == last_in]
        if len(through) + len(level) <= room:
            return Cut(fixture, through + level)
    level = sorted(one for one in level if one not in progress.withdrawn)
    if len(through) + len(level) <= room or fixture.play_off == MOST_PLAY_OFFS:
        return Cut(fixture, (through + level)[:room])
    return Cut(fixture, through, level)


def play_offs(progress: Progress) -> list[Fixture]:
    return [
        Fixture(cut.last.round, cut.last.number, cut.undecided, cut.last.play_off + 1)
        for cut in cuts(progress, progress.last_round)
        if cut.undecided and cut.last.done
    ]


def survivors(progress: Progress) -> list[int]:
    """Those who can still win, table by table."""
    if not (tables := cuts(progress, progress.last_round)):
        return progress.active
    left = [one for cut in tables for one in (*cut.through, *cut.undecided)]
    won = len(tables) == 1 and not tables[0].undecided
    return [one for one in left if won or one not in progress.withdrawn]


def next_round(progress: Progress, players: Sequence[int]) -> list[list[int]]:
    """With two seats neighbours meet, as in a bracket. With more, a table's players part."""
    if progress.seats > 2:
        count = len(table_sizes(len(players), progress.seats))
        return [list(players[start::count]) for start in range(count)]
    bye = progress.fewest_byes(players)[-1:] if len(players) % 2 else []
    return in_order([one for one in players if one not in bye] + bye, 2)


def round_sizes(players: int, seats: int) -> list[list[int]]:
    """The tables of each round, if nobody withdraws.

    >>> round_sizes(7, 2)
    [[2, 2, 2, 1], [2, 2], [2]]
    """
    rounds = [table_sizes(players, seats)]
    while len(rounds[-1]) > 1:
        rounds.append(table_sizes(sum(ceil(size / 2) for size in rounds[-1]), seats))
    return rounds
