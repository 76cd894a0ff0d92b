"""Melds as they lie on the table, each wild card in its place, and what can be laid off on them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from .cards import SUITS, Card, card_of, cards_in, mask_of, number_of, suit_of
from .deck import Deck
from .melds import Solver


class Meld(NamedTuple):
    """`cards` run from low to high. `wilds` counts those that stand for another card.

    `ends` holds the places still free, as rows that fill from the front. A run has a row below it
    and a row above. A set of three has one row for each missing suit, and filling one closes all.
    """

    cards: tuple[Card, ...]
    mask: int
    is_run: bool
    wilds: int
    ends: tuple[tuple[Card, ...], ...]

    def takes(self, deck: Deck) -> int:
        """The cards that would fit directly."""
        places = mask_of(end[0] for end in self.ends if end)
        return places | deck.wilds if places and self.wilds < deck.wilds_per_meld else places

    def plus(self, card: Card, end: int) -> "Meld":
        """This meld with `card` in the first free place of one of its ends."""
        mask, wilds = self.mask | 1 << card, self.wilds + (card != self.ends[end][0])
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


def layouts(deck: Deck, mask: int) -> list[Meld]:
    """The ways to show the cards of one meld: they differ in where a run's wild cards sit."""
    naturals, wilds = cards_in(mask & ~deck.wilds), cards_in(mask & deck.wilds)
    size = mask.bit_count()
    if suit_of(naturals[0]) != suit_of(naturals[1]):
        column = [card_of(number_of(naturals[0]), suit) for suit in range(len(SUITS))]
        free = tuple((card,) for card in column if not mask >> card & 1) if size == 3 else ()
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
    for first, second in combinations(masks, 2):
        if not first & second and wanted(first | second):
            yield from product(layouts(solver.deck, first), layouts(solver.deck, second))


def best_arrangement(solver: Solver, hand: int) -> tuple[Meld, ...]:
    """Melds that leave a hand of up to eight cards the fewest points, with no table to use."""
    melded = solver.best_melded(hand)
    return min(arrangements(solver, melded, melded.__eq__), key=plainness)


def plainness(melds: Sequence[Meld]) -> tuple[int, int]:
    """Orders equal choices: one long run before its halves, the as de oros in its own place."""
    return len(melds), sum(meld.wilds for meld in melds)


def cards_of(melds: Sequence[Meld]) -> int:
    mask = 0
    for meld in melds:
        mask |= meld.mask
    return mask


def taken_by(deck: Deck, melds: Sequence[Meld]) -> int:
    """The cards that would fit directly on any of the melds."""
    mask = 0
    for meld in melds:
        mask |= meld.takes(deck)
    return mask


def extensions(deck: Deck, meld: Meld, onto: int, hand: int) -> list[Extension]:
    """Everything that the hand can make of one meld, starting with leaving it alone."""
    found = [Extension(meld, ())]
    seen = set()
    for grown, lay_offs in found:  # grows as it is read, which follows chains of any length
        free = hand & ~grown.mask
        wilds = free & deck.wilds if grown.wilds < deck.wilds_per_meld else 0
        ends = [(end, places[0]) for end, places in enumerate(grown.ends) if places]
        # A place that the card really has comes first, so that the as de oros prefers its own.
        options = [(place, end, None) for end, place in ends if free >> place & 1]
        stand_ins = [(card, end, place) for end, place in ends for card in cards_in(wilds)]
        for card, end, stands_for in (*options, *stand_ins):
            longer = grown.plus(card, end)
            if (longer.mask, longer.ends) not in seen:
                seen.add((longer.mask, longer.ends))
                found.append(Extension(longer, (*lay_offs, LayOff(card, onto, stands_for))))
    return found


def layable(deck: Deck, melds: Sequence[Meld], hand: int) -> set[int]:
    """Every set of the hand's cards that can be laid off together, the empty one included."""
    laid = {0}
    for onto, meld in enumerate(melds):
        options = {grown.mask & hand for grown, _ in extensions(deck, meld, onto, hand)}
        laid = {cards | more for cards in laid for more in options if not cards & more}
    return laid


def ways_to_lay_off(
    deck: Deck, melds: Sequence[Meld], hand: int, unseen: int
) -> dict[tuple[int, int], tuple[Extension, ...]]:
    """(cards laid off, `unseen` cards that then fit) -> one way there, an Extension a meld."""
    ways: dict[tuple[int, int], tuple[Extension, ...]] = {(0, 0): ()}
    for onto, meld in enumerate(melds):
        options = [
            (option.meld.mask & hand, option.meld.takes(deck) & unseen, option)
            for option in extensions(deck, meld, onto, hand)
        ]
        before, ways = ways, {}
        for more, fits, option in options:
            for (laid, offered), way in before.items():
                if not laid & more and (key := (laid | more, offered | fits)) not in ways:
                    ways[key] = (*way, option)
    return ways
