"""The choices that the server makes for each player at a showdown.

Every choice uses only what that player can see, and goes by the fewest points, then the most cards
melded, then the least offered to the others, then a fixed order.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .melds import Closing, Solver
from .table import (
    Extension,
    LayOff,
    Meld,
    arrangements,
    cards_of,
    layable,
    plainness,
    taken_by,
    ways_to_lay_off,
)


class Play(NamedTuple):
    """What one player does with their seven cards."""

    melds: tuple[Meld, ...]
    lay_offs: tuple[LayOff, ...]
    loose: int


def play_out(solver: Solver, hands: Sequence[int], closing: Closing) -> list[Play]:
    """Everyone's melds and lay-offs. `hands` are in order of showing, the closer's first."""
    rules = solver.rules
    shown = _closer_melds(solver, hands[0], closing)
    plays = [Play(shown, (), hands[0] ^ cards_of(shown))]
    barred = closing.wins or not (plays[0].loose or rules.lay_offs_after_clean_close)
    kind = "none" if barred else rules.lay_offs

    table = list(shown)
    for hand in hands[1:]:
        # The melds that take cards are always the first ones, so an index into them is `onto`.
        open_melds = table[: {"none": 0, "closer_only": len(shown)}.get(kind, len(table))]
        unseen = solver.deck.mask & ~hand & ~cards_of(table)
        if kind == "whole_table":
            melds = _melds_to_show(solver, hand, open_melds, unseen)
            plays.append(Play(melds, (), hand ^ cards_of(melds)))
        else:
            melds, way = _show_and_lay_off(solver, hand, open_melds, unseen, kind == "in_order")
            plays.append(_lay_off(table, Play(melds, (), hand ^ cards_of(melds)), way))
        table += melds

    if kind == "whole_table":
        for index, play in enumerate(plays[1:], start=1):
            unseen = solver.deck.mask & ~hands[index] & ~cards_of(table)
            plays[index] = _lay_off(table, play, _best_way(solver, play.loose, table, unseen))
    return plays


def _lay_off(table: list[Meld], play: Play, way: Sequence[Extension]) -> Play:
    """Puts the extended melds on the table."""
    table[: len(way)] = [extension.meld for extension in way]
    lay_offs = tuple(lay_off for extension in way for lay_off in extension.lay_offs)
    return Play(play.melds, lay_offs, play.loose & ~cards_of(table))


def _closer_melds(solver: Solver, hand: int, closing: Closing) -> tuple[Meld, ...]:
    deck = solver.deck
    allowed = [cover for cover in solver.covers(hand) if solver.may_close_with(hand ^ cover)]
    best = _best_of({cover: (solver.points(hand ^ cover), -cover.bit_count()) for cover in allowed})
    options = list(arrangements(solver, hand, best.__contains__))
    if closing.wins or closing.points < solver.rules.clean_close:
        # The score is a chinchón's, so it is shown as one run, and a natural one if it can be.
        plainest = min(map(plainness, options))
        options = [melds for melds in options if plainness(melds) == plainest]
    return min(
        options, key=lambda melds: (deck.points(taken_by(deck, melds) & ~hand), plainness(melds))
    )


def _best_of(costs: dict[int, tuple[int, int]]) -> set[int]:
    lowest = min(costs.values())
    return {key for key, cost in costs.items() if cost == lowest}


def _best_covers(solver: Solver, hand: int, table: Sequence[Meld]) -> set[int]:
    """The sets of cards to meld that leave the fewest points after laying off, largest only.

    Laying off on one's own melds is left out: showing the longer meld does the same.
    """
    points = solver.points
    dearest_first = sorted(layable(solver.deck, table, hand), key=points, reverse=True)
    costs = {}
    for cover in {0, *solver.covers(hand)}:
        laid = next(cards for cards in dearest_first if not cards & cover)
        costs[cover] = (points(hand ^ cover ^ laid), -cover.bit_count())
    return _best_of(costs)


def _melds_to_show(
    solver: Solver, hand: int, table: Sequence[Meld], unseen: int
) -> tuple[Meld, ...]:
    deck = solver.deck
    offered = taken_by(deck, table)
    return min(
        arrangements(solver, hand, _best_covers(solver, hand, table).__contains__),
        key=lambda melds: (
            deck.points((offered | taken_by(deck, melds)) & unseen),
            plainness(melds),
        ),
    )


def _cheapest_ways(
    solver: Solver, loose: int, table: Sequence[Meld], unseen: int
) -> list[tuple[int, int, tuple[Extension, ...]]]:
    """(cards laid off, cards offered, way) for the ways that leave the fewest points."""
    ways = ways_to_lay_off(solver.deck, table, loose, unseen)
    laid_sets = {laid for laid, _ in ways}
    best = _best_of({laid: (solver.points(loose ^ laid), -laid.bit_count()) for laid in laid_sets})
    return [(laid, offered, way) for (laid, offered), way in ways.items() if laid in best]


def _best_way(
    solver: Solver, loose: int, table: Sequence[Meld], unseen: int
) -> tuple[Extension, ...]:
    ways = _cheapest_ways(solver, loose, table, unseen)
    return min(ways, key=lambda way: solver.points(way[1]))[2]


def _show_and_lay_off(
    solver: Solver, hand: int, table: Sequence[Meld], unseen: int, own_melds_open: bool
) -> tuple[tuple[Meld, ...], tuple[Extension, ...]]:
    """Both choices as one, for the rules under which a player does both in one go."""
    points = solver.points
    covers = _best_covers(solver, hand, table)
    ways = {cover: _cheapest_ways(solver, hand ^ cover, table, unseen) for cover in covers}
    options = []
    for melds in arrangements(solver, hand, covers.__contains__):
        own = taken_by(solver.deck, melds) & unseen
        for laid, offered, way in ways[cards_of(melds)]:
            offer = points(offered | own if own_melds_open else offered)
            cost = (-laid.bit_count(), offer, points(offered | own), plainness(melds))
            options.append((cost, melds, way))
    return min(options, key=lambda option: option[0])[1:]
