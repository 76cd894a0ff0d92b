"""The choices that the server makes for each player at a showdown.

Every choice uses only what that player can see, and goes by the fewest points, then the most cards
melded, then the least offered to the others, then a fixed order.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .cards import minus, plus
from .melds import Closing, Solver
from .table import (
    LayOff,
    Meld,
    Way,
    arrangements,
    best_ways,
    cards_of,
    plainness,
    taken_by,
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
    plays = [Play(shown, (), minus(hands[0], cards_of(shown)))]
    barred = closing.wins or not (plays[0].loose or rules.lay_offs_after_clean_close)
    kind = "none" if barred else rules.lay_offs

    table = list(shown)
    for hand in hands[1:]:
        # The melds that take cards are always the first ones, so an index into them is `onto`.
        open_melds = table[: {"none": 0, "closer_only": len(shown)}.get(kind, len(table))]
        unseen = minus(solver.deck.mask, plus(hand, cards_of(table)))
        if kind == "whole_table":
            melds = _melds_to_show(solver, hand, open_melds, unseen)
            plays.append(Play(melds, (), minus(hand, cards_of(melds))))
        else:
            melds, way = _show_and_lay_off(solver, hand, open_melds, unseen, kind == "in_order")
            plays.append(_lay_off(table, melds, way))
        table += melds

    if kind == "whole_table":
        for index, play in enumerate(plays[1:], start=1):
            unseen = minus(solver.deck.mask, plus(play.loose, cards_of(table)))
            way = _best_way(solver, play.loose, table, unseen)
            plays[index] = _lay_off(table, play.melds, way)
    return plays


def _lay_off(table: list[Meld], shown: tuple[Meld, ...], way: Way) -> Play:
    """Puts the extended melds on the table."""
    table[: len(way.extensions)] = [extension.meld for extension in way.extensions]
    lay_offs = tuple(lay_off for extension in way.extensions for lay_off in extension.lay_offs)
    return Play(shown, lay_offs, way.left)


def _closer_melds(solver: Solver, hand: int, closing: Closing) -> tuple[Meld, ...]:
    deck = solver.deck
    allowed = [cover for cover in solver.covers(hand) if solver.may_close_with(hand ^ cover)]
    best = _best_of({cover: (solver.points(hand ^ cover), -cover.bit_count()) for cover in allowed})
    options = list(arrangements(solver, hand, best.__contains__))
    if closing.wins or closing.points < solver.rules.clean_close:
        # The score is a chinchón's, so it is shown as one run, and a natural one if it can be.
        plainest = min(map(plainness, options))
        options = [melds for melds in options if plainness(melds) == plainest]
    unseen = minus(deck.mask, hand)
    return min(
        options, key=lambda melds: (deck.points(taken_by(deck, melds) & unseen), plainness(melds))
    )


def _best_of(costs: dict[int, tuple[int, int]]) -> set[int]:
    lowest = min(costs.values())
    return {key for key, cost in costs.items() if cost == lowest}


def _best_covers(solver: Solver, hand: int, table: Sequence[Meld]) -> set[int]:
    """The sets of cards to meld that leave the fewest points after laying off, largest only.

    Laying off on one's own melds is left out: showing the longer meld does the same.
    """
    covers = solver.covers(hand)
    if not covers:
        return {0}
    points, wilds = solver.points, solver.deck.wilds
    layable = [minus(hand, way.left) for way in best_ways(solver.deck, table, hand, 0)]
    layable.sort(key=points, reverse=True)
    costs = {}
    for cover in {0, *covers}:
        loose = minus(hand, cover)
        # One wild card does as well as another.
        missing, spare = ~loose & ~wilds, (loose & wilds).bit_count()
        laid = next(c for c in layable if not c & missing and (c & wilds).bit_count() <= spare)
        costs[cover] = (points(loose) - points(laid), -cover.bit_count())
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
    solver: Solver, loose: int, table: Sequence[Meld], unseen: int, later: int = 0
) -> list[Way]:
    """The ways that leave the fewest points, and then the fewest cards."""
    ways = best_ways(solver.deck, table, loose, unseen, later)
    best = _best_of({left: (solver.points(left), left.bit_count()) for left, _, _ in ways})
    return [way for way in ways if way.left in best]


def _best_way(solver: Solver, loose: int, table: Sequence[Meld], unseen: int) -> Way:
    ways = _cheapest_ways(solver, loose, table, unseen)
    return min(ways, key=lambda way: solver.points(way.offered))


def _show_and_lay_off(
    solver: Solver, hand: int, table: Sequence[Meld], unseen: int, own_melds_open: bool
) -> tuple[tuple[Meld, ...], Way]:
    """Both choices as one, for the rules under which a player does both in one go."""
    points, deck = solver.points, solver.deck
    covers = _best_covers(solver, hand, table)
    shows = list(arrangements(solver, hand, covers.__contains__))
    later = taken_by(deck, [meld for melds in shows for meld in melds])
    ways = {c: _cheapest_ways(solver, minus(hand, c), table, unseen, later) for c in covers}
    options = []
    for melds in shows:
        own = taken_by(deck, melds) & unseen
        for way in ways[cards_of(melds)]:
            in_all = points(way.offered | own)
            offer = in_all if own_melds_open else points(way.offered)
            options.append(((way.left.bit_count(), offer, in_all, plainness(melds)), melds, way))
    return min(options, key=lambda option: option[0])[1:]
