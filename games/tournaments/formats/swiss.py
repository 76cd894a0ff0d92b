"""Players on similar points meet, and never twice while that can be avoided.

Here a player is their position in the standings. Every pair has a cost, and the cheapest round is
wanted. For two seats that is a matching, which is exact. For more it is a search.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from math import ceil, log2

from games.tournaments.formats.fixtures import Progress, in_order, points, table_sizes

Costs = list[list[int]]
Tables = list[list[int]]

# The costs of a rematch, a gap in points and a block. Each outweighs any sum of the next.
REPEAT, GAP, BLOCK = 10**18, 10**4, 1
NEAREST = 12
SEARCH_STEPS = 200_000


def usual_rounds(players: int) -> int:
    """Enough to leave one player unbeaten at most."""
    return max(1, ceil(log2(players)))


def next_round(progress: Progress, players: Sequence[int]) -> Tables:
    """`players` come shuffled, which breaks ties in points."""
    totals = points(progress)
    ranked = sorted(players, key=lambda player: -totals[player])
    costs = _costs(progress, ranked, totals)
    if progress.seats == 2:
        rested = progress.fewest_byes(ranked) if len(ranked) % 2 else []
        byes = {ranked.index(one): GAP * (totals[one] - totals[ranked[-1]]) ** 2 for one in rested}
        tables = _match(costs, byes)
    else:
        tables = _improved(in_order(range(len(ranked)), progress.seats), costs)
        repeats = any(costs[a][b] >= REPEAT for table in tables for a, b in combinations(table, 2))
        # A repeat is unavoidable if an earlier table had more players than there are tables now.
        forced = any(len({*players} & {*one.players}) > len(tables) for one in progress.fixtures)
        if repeats and not forced and (fresh := _without_repeats(costs, progress.seats)):
            tables = _improved(fresh, costs)
    return [[ranked[position] for position in table] for table in sorted(map(sorted, tables))]


def _costs(progress: Progress, ranked: Sequence[int], totals: Counter[int]) -> Costs:
    extra = Counter[tuple[int, int]]()
    for fixture in progress.fixtures:
        extra.update(dict.fromkeys(combinations(fixture.players, 2), REPEAT))
    extra.update(dict.fromkeys(progress.blocks, BLOCK))
    return [
        [GAP * (totals[a] - totals[b]) ** 2 + extra[a, b] + extra[b, a] for b in ranked]
        for a in ranked
    ]


def _match(costs: Costs, byes: dict[int, int]) -> Tables:
    """Tries only nearby new rivals first, because matching the full graph takes many seconds."""
    count, reach = len(costs), NEAREST
    while reach < count:
        near = [
            (a, b)
            for a in range(count)
            for b in islice((b for b in range(a + 1, count) if costs[a][b] < REPEAT), reach)
        ]
        tables = _cheapest(near, costs, byes)
        if len(tables) == ceil(count / 2):
            return tables
        reach *= 2
    return _cheapest(list(combinations(range(count), 2)), costs, byes)


def _cheapest(pairs: Sequence[tuple[int, int]], costs: Costs, byes: dict[int, int]) -> Tables:
    import networkx  # Only the process that pairs pays for loading it.

    nobody = len(costs)
    edges = [(a, b, costs[a][b]) for a, b in pairs]
    edges += [(player, nobody, cost) for player, cost in byes.items()]
    graph = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    return [[one for one in pair if one != nobody] for pair in networkx.min_weight_matching(graph)]


def _improved(tables: Tables, costs: Costs) -> Tables:
    """Swaps two players for as long as that makes the round cheaper."""

    def gain(table: list[int], leaving: int, coming: int) -> int:
        return sum(costs[leaving][one] - costs[coming][one] for one in table if one != leaving)

    swapped = True
    while swapped:
        swapped = False
        for here, there in combinations(tables, 2):
            for i in range(len(here)):
                for j in range(len(there)):
                    if gain(here, here[i], there[j]) + gain(there, there[j], here[i]) > 0:
                        here[i], there[j], swapped = there[j], here[i], True
    return tables


def _without_repeats(costs: Costs, seats: int) -> Tables | None:
    """Backtracks for a seating with no repeats, and gives up after SEARCH_STEPS."""
    steps = iter(range(SEARCH_STEPS))

    def tables_with(seated: list[int], free: list[int], size: int) -> Iterator[list[int]]:
        if len(seated) == size:
            yield seated
            return
        new = [one for one in free if costs[seated[-1]][one] < REPEAT]
        for index, _step in zip(range(len(new)), steps, strict=False):
            yield from tables_with([*seated, new[index]], new[index + 1 :], size)

    def seat(free: list[int], sizes: Counter[int]) -> Tables | None:
        if not free:
            return []
        for size in sizes:
            for table in tables_with(free[:1], free[1:], size):
                rest = seat([one for one in free if one not in table], sizes - Counter([size]))
                if rest is not None:
                    return [table, *rest]
        return None

    return seat(list(range(len(costs))), Counter(table_sizes(len(costs), seats)))
