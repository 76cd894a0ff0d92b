"""The better half of each table goes on, until one table is left."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import cycle, groupby, islice
from math import ceil

from games.tournaments.formats.fixtures import Fixture, Progress, in_order, table_sizes

MOST_PLAY_OFFS = 3


@dataclass(frozen=True)
class Cut:
    """Who advances from a table. `last` is the table itself, or its latest play-off."""

    last: Fixture
    through: Sequence[int]
    undecided: Sequence[int] = ()


def cuts(progress: Progress, number: int) -> list[Cut]:
    """One for each table of that round."""
    fixtures = (fixture for fixture in progress.fixtures if fixture.round == number)
    tables = [list(chain) for _, chain in groupby(fixtures, lambda fixture: fixture.number)]
    if len(tables) == 1:
        return [_cut(progress, tables[0], 1, passed_over=progress.expelled)]
    return [_cut(progress, chain, ceil(len(chain[0].players) / 2)) for chain in tables]


def _cut(
    progress: Progress, chain: Sequence[Fixture], room: int, passed_over: Collection[int] = ()
) -> Cut:
    through: list[int] = []
    for fixture in chain:
        out = {*fixture.absent, *passed_over}
        if not (placed := {one: at for one, at in fixture.placed.items() if one not in out}):
            return Cut(fixture, through, () if fixture.done else fixture.players)
        last_in = sorted(placed.values())[: room - len(through)][-1]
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
    return _in_twos(progress, players) if progress.seats == 2 else _spread(progress, players)


def _tables(progress: Progress, number: int) -> list[Fixture]:
    return [one for one in progress.fixtures if one.round == number and not one.play_off]


def positions(progress: Progress, number: int) -> dict[int, int]:
    """How far down the bracket each player's table is in that round.

    It is not the table's number, as byes are numbered last.
    """
    position: dict[int, int] = {}
    for each in range(1, number + 1):
        tables = [one.players for one in _tables(progress, each)]
        tables.sort(key=lambda table: position.get(table[0], 0))
        position = {one: index for index, table in enumerate(tables) for one in table}
    return position


def _in_twos(progress: Progress, players: Sequence[int]) -> list[list[int]]:
    """Neighbours in the bracket meet.

    Byes go to those who have had fewest, and among them to whoever has lost their neighbour.
    """
    position = dict.fromkeys(players, 0) | positions(progress, progress.last_round)
    players, had = sorted(players, key=position.__getitem__), progress.byes
    pair_size = Counter(position[one] // 2 for one in players)
    in_line = sorted(
        players, key=lambda one: (had[one], pair_size[position[one] // 2], -position[one])
    )
    byes = in_line[: sizes_of_round(len(players), 2).count(1)]
    playing = [one for one in players if one not in byes]
    return in_order(playing, 2) + [[one] for one in players if one in byes]


def _spread(progress: Progress, players: Sequence[int]) -> list[list[int]]:
    """Deals the winners round the tables, then the runners-up, and so on.

    Each group is rotated so that the fewest players meet a rival from their last table again.
    """
    last, place = _tables(progress, progress.last_round), dict.fromkeys(players, 0)
    place |= {one: at for each in last for one, at in each.placed.items()}
    mates = {one: set(each.players) for each in last for one in each.players}
    tables: list[list[int]] = [[] for _ in table_sizes(len(players), progress.seats)]
    dealt_to = cycle(tables)
    for level in sorted({place[one] for one in players}):
        group = [one for one in players if place[one] == level]
        turns = list(islice(dealt_to, len(group)))
        deals = [
            list(zip(turns, group[first:] + group[:first], strict=True))
            for first in range(len(group))
        ]
        for table, one in min(deals, key=lambda deal: _met_again(deal, mates)):
            table.append(one)
    return tables


def _met_again(deal: Sequence[tuple[list[int], int]], mates: dict[int, set[int]]) -> int:
    return sum(len(mates[one].intersection(table)) for table, one in deal if table)


def sizes_of_round(players: int, seats: int) -> list[int]:
    """With two seats, byes leave a power of two for the next round.

    >>> sizes_of_round(5, 2), sizes_of_round(5, 3)
    ([2, 1, 1, 1], [3, 2])
    """
    if seats > 2 or players < 2:
        return table_sizes(players, seats)
    going_on = 1 << ((players - 1).bit_length() - 1)
    return [2] * (players - going_on) + [1] * (2 * going_on - players)


def round_sizes(players: int, seats: int) -> list[list[int]]:
    """The tables of each round, if nobody withdraws.

    >>> round_sizes(7, 2)
    [[2, 2, 2, 1], [2, 2], [2]]
    """
    rounds = [sizes_of_round(players, seats)]
    while len(rounds[-1]) > 1:
        rounds.append(sizes_of_round(sum(ceil(size / 2) for size in rounds[-1]), seats))
    return rounds
