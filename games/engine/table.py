"""Melds as they lie on the table, each wild card in its place, and what can be laid off on them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from itertools import product
from typing import NamedTuple

from .cards import (
    SUITS,
    Card,
    card_of,
    cards_in,
    mask_of,
    minus,
    number_of,
    plus,
    suit_of,
    with_card,
    with_twins,
)
from .deck import Deck
from .melds import Solver, meld_pairs


class Meld(NamedTuple):
    """`cards` run from low to high. `wilds` counts those that stand for another card.

    `ends` holds the places still free, as rows that fill from the front. A run has a row below it
    and a row above. A set of three has a row for each suit that it may take; filling one
    closes all.
    """

    cards: tuple[Card, ...]
    mask: int
    is_run: bool
    wilds: int
    ends: tuple[tuple[Card, ...], ...]

    def takes(self, deck: Deck) -> int:
        """The cards that would fit directly, and their twins."""
        places = with_twins(mask_of([end[0] for end in self.ends if end]))
        return places | deck.wilds if places and self.wilds < deck.wilds_per_meld else places

    def plus(self, card: Card, end: int) -> "Meld":
        """This meld with `card` in the first free place of one of its ends."""
        mask, wilds = with_card(self.mask, card), self.wilds + (card != self.ends[end][0])
        if not self.is_run:
            return Meld((*self.cards, card), mask, False, wilds, ())
        below, above = self.ends
        if end == 0:
            return Meld((card, *self.cards), mask, True, wilds, (below[1:], above))
        return Meld((*self.cards, card), mask, True, wilds, (below, above[1:]))


class LayOff(NamedTuple):
    """`onto` is an index into the table. `stands_for` is the place that a wild card takes."""

    card: Card
    onto: int
    stands_for: Card | None = None


class Extension(NamedTuple):
    """One meld after a player's lay-offs on it."""

    meld: Meld
    lay_offs: tuple[LayOff, ...]


class Way(NamedTuple):
    """A player's lay-offs on the table: the cards `left` in hand, and the unseen ones `offered`."""

    left: int
    offered: int
    extensions: tuple[Extension, ...]


def layouts(deck: Deck, mask: int) -> list[Meld]:
    """The ways to show the cards of one meld: they differ in where a run's wild cards sit."""
    naturals, wilds = cards_in(mask & ~deck.wilds), cards_in(mask & deck.wilds)
    size = mask.bit_count()
    # A card that is alone beside both ases de oros has one of them for its natural partner.
    if number_of(naturals[0]) == number_of(naturals[1] if naturals[1:] else wilds[0]):
        column = [card_of(number_of(naturals[0]), suit) for suit in range(len(SUITS))]
        spares = minus(deck.mask, mask) if size == 3 else 0
        missing_first = sorted(column, key=lambda card: mask >> card & 1)
        free = tuple((card,) for card in missing_first if spares >> card & 1)
        standing_in = sum(card not in column for card in wilds)
        return [Meld(naturals + wilds, mask, False, standing_in, free)]

    ladder = deck.ladders[suit_of(naturals[0])]
    lowest_start = max(0, ladder.index(naturals[-1]) - size + 1)
    highest_start = min(ladder.index(naturals[0]), len(ladder) - size)
    found = []
    for start in range(lowest_start, highest_start + 1):
        places, spare = ladder[start : start + size], iter(wilds)
        cards = tuple(place if place in naturals else next(spare) for place in places)
        standing_in = sum(card != place for card, place in zip(cards, places, strict=True))
        ends = (ladder[:start][::-1], ladder[start + size :])
        if standing_in <= min(deck.wilds_per_meld, size - 2):
            found.append(Meld(cards, mask, True, standing_in, ends))
    return found


def arrangements(
    solver: Solver, hand: int, wanted: Callable[[int], bool]
) -> Iterator[tuple[Meld, ...]]:
    """Every way to show melds whose cards, as one mask, are `wanted`. Fewer melds come first."""
    if wanted(0):
        yield ()
    masks = sorted(solver.melds(hand), key=cards_in)
    for mask in masks:
        if wanted(mask):
            yield from product(layouts(solver.deck, mask))
    for first, second in meld_pairs(masks, hand):
        if wanted(plus(first, second)):
            yield from product(layouts(solver.deck, first), layouts(solver.deck, second))


def best_arrangement(solver: Solver, hand: int) -> tuple[Meld, ...]:
    """Melds that leave a hand of up to eight cards the fewest points, with no table to use."""
    melded = solver.best_melded(hand)
    return min(arrangements(solver, melded, melded.__eq__), key=plainness)


def plainness(melds: Sequence[Meld]) -> tuple[int, int]:
    """Orders equal choices: one long run before its halves, the as de oros in its own place."""
    return len(melds), sum(meld.wilds for meld in melds)


def cards_of(melds: Sequence[Meld]) -> int:
    return reduce(plus, [meld.mask for meld in melds], 0)


def taken_by(deck: Deck, melds: Sequence[Meld]) -> int:
    """The cards that would fit directly on any of the melds."""
    mask = 0
    for meld in melds:
        mask |= meld.takes(deck)
    return mask


def extensions(deck: Deck, meld: Meld, onto: int, hand: int) -> list[Extension]:
    """Everything that the hand can make of one meld, starting with leaving it alone.

    Wild cards are all alike, so a search loses nothing by spending them in deck order.
    """
    found = [Extension(meld, ())]
    if not meld.takes(deck) & hand:
        return found
    seen = set()
    for grown, lay_offs in found:  # grows as it is read, which follows chains of any length
        free = minus(hand, minus(grown.mask, meld.mask))
        wilds = free & deck.wilds if grown.wilds < deck.wilds_per_meld else 0
        ends = [(end, places[0]) for end, places in enumerate(grown.ends) if places]
        # A place that the card really has comes first, so that the as de oros prefers its own.
        options = [(place, end, None) for end, place in ends if free >> place & 1]
        spent = cards_in(wilds & -wilds)  # only the first
        stand_ins = [(card, end, place) for end, place in ends for card in spent]
        for card, end, stands_for in (*options, *stand_ins):
            longer = grown.plus(card, end)
            if (longer.mask, longer.ends) not in seen:
                seen.add((longer.mask, longer.ends))
                found.append(Extension(longer, (*lay_offs, LayOff(card, onto, stands_for))))
    return found


def best_ways(
    deck: Deck, melds: Sequence[Meld], hand: int, unseen: int, later: int = 0
) -> list[Way]:
    """For each set of cards that can be laid off, the ways that may offer least, in a fixed order.

    A way *offers* the `unseen` cards that other players could lay off after it.
    `later` holds the cards that the player's own melds may come to offer as well.
    """

    @cache
    def options(onto: int, wilds: int) -> list[tuple[int, int, Extension]]:
        """Each extension of one meld, with the cards laid off and the cards that then fit."""
        meld, cards = melds[onto], hand & ~deck.wilds | wilds
        return [
            (minus(option.meld.mask, meld.mask), option.meld.takes(deck), option)
            for option in extensions(deck, meld, onto, cards)
        ]

    @cache
    def steps(onto: int, left: int) -> list[tuple[int, int, Extension]]:
        return [
            (minus(left, laid), fits & unseen, option)
            for laid, fits, option in options(onto, left & deck.wilds)
            if laid & left == laid
        ]

    @cache
    def outlook(count: int, left: int) -> tuple[int, int]:
        """The unseen cards that will surely fit on the first `count` melds, and those that may."""
        if not (count and unseen):
            return 0, later
        surely, maybe = unseen, 0
        for after, fits, _ in steps(count - 1, left):
            then_surely, then_maybe = outlook(count - 1, after)
            surely, maybe = surely & (fits | then_surely), maybe | fits | then_maybe
        return surely, maybe

    ways, points = [Way(hand, 0, ())], cache(deck.points)
    for onto in reversed(range(len(melds))):
        longer: dict[tuple[int, int], tuple[Extension, ...]] = {}
        for before, offered, done in ways:
            for left, fits, option in steps(onto, before):
                if (key := (left, offered | fits | outlook(onto, left)[0])) not in longer:
                    longer[key] = (option, *done)
        outlooks = {left: outlook(onto, left) for left in {left for left, _ in longer}}
        undecided = {left: maybe & ~surely for left, (surely, maybe) in outlooks.items()}
        ways = _undominated(points, [Way(*key, done) for key, done in longer.items()], undecided)
    return ways


def _undominated(
    points: Callable[[int], int], ways: list[Way], undecided: dict[int, int]
) -> list[Way]:
    """Drops each way that another with the same cards left beats, whatever else gets offered."""
    kept: dict[int, list[tuple[int, int]]] = {}
    for _, order in sorted((points(way.offered), order) for order, way in enumerate(ways)):
        left, offered, _ = ways[order]
        rivals = kept.setdefault(left, [])
        # The best case for this way: the other melds offer all of its cards that they can.
        covered = offered & undecided[left]
        cost, apart = (points(offered ^ covered), order), ~covered
        for at, (place, other) in enumerate(rivals):
            if (points(other & apart), place) < cost:
                rivals.insert(0, rivals.pop(at))  # It is likely to beat the next too.
                break
        else:
            rivals.append((order, offered))
    return [ways[order] for order in sorted(order for each in kept.values() for order, _ in each)]
