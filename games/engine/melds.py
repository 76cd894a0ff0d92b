"""The exact solver: which cards of a hand can be melded, and whether the hand closes.

It works on masks alone and is meant for inner loops: take `solver_for(rules)` once and call its
methods. Hands have at most eight cards, so they hold at most two melds. Where a wild card sits in
its meld does not matter here; `table.py` deals with that. Which of two twins is melded does
not matter either, so a meld or a cover is listed once.

>>> from games.engine.cards import mask_of, parse_cards
>>> from games.engine.rules import TRADITIONAL
>>> solver_for(TRADITIONAL).closing(mask_of(parse_cards("3c 4c 5c 10o 10c 10e 2e".split())))
Closing(points=2, chinchon=False, wins=False)
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, reduce
from itertools import combinations, combinations_with_replacement
from operator import or_
from typing import NamedTuple, TypeVar

from .cards import (
    AS_DE_OROS,
    FIRST_COPIES,
    HAND_SIZE,
    SUIT_SIZE,
    TWIN,
    Card,
    cards_in,
    mask_of,
    minus,
    number_of,
    plus,
    suit_of,
    with_twins,
    without_card,
)
from .deck import deck_for
from .rules import Rules

_OROS, _COPAS, _ESPADAS, _BASTOS = _ROWS = tuple(4095 << SUIT_SIZE * suit for suit in range(4))
_ACES = with_twins(mask_of(range(0, 4 * SUIT_SIZE, SUIT_SIZE)))
_AS_DE_OROS = 1 << AS_DE_OROS
_BOTH_ASES_DE_OROS = with_twins(_AS_DE_OROS)
_ONE_TO_SEVEN_OF_OROS = (1 << HAND_SIZE) - 1

_Value = TypeVar("_Value")


class Closing(NamedTuple):
    """What closing on seven cards gives. `chinchon` is any run of seven; `wins` ends the game."""

    points: int
    chinchon: bool = False
    wins: bool = False


class _Lookup(dict[int, _Value]):
    """A table over the cards of one suit or one number, filled as it is read."""

    def __init__(self, compute: Callable[[int], _Value]) -> None:
        self._compute = compute

    def __missing__(self, key: int) -> _Value:
        value = self[key] = self._compute(key)
        return value


@cache
def _run_table(numbers: tuple[int, ...], wilds: int) -> _Lookup[tuple[int, ...]]:
    """Natural cards of one suit -> their subsets that make a run with exactly `wilds` more."""

    def runs(row: int) -> tuple[int, ...]:
        step = {card: numbers.index(number_of(card)) for card in cards_in(row)}
        return tuple(
            mask_of(run)
            for size in range(max(2, 3 - wilds), len(step) + 1)
            for run in combinations(step, size)
            if step[run[-1]] - step[run[0]] < size + wilds
        )

    return _Lookup(runs)


@cache
def _set_table(wilds: int) -> _Lookup[tuple[int, ...]]:
    """Natural cards of one number -> their subsets that make a set with exactly `wilds` more."""
    sizes = range(max(2, 3 - wilds), 5 - wilds)
    return _Lookup(lambda column: _subsets(column, sizes))


def _subsets(mask: int, sizes: Iterable[int]) -> tuple[int, ...]:
    subsets = (cards for size in sizes for cards in combinations(cards_in(mask), size))
    return tuple(dict.fromkeys(map(mask_of, subsets)))


# Wild cards -> each one of them, and each two.
_WILD_GROUPS = _Lookup(lambda wilds: (_subsets(wilds, [1]), _subsets(wilds, [2])))


@cache
def _neighbour_table(numbers: tuple[int, ...], wilds: int) -> _Lookup[int]:
    """Natural cards of one suit -> the cards that could share a run with them."""

    def neighbours(row: int) -> int:
        held = cards_in(row)
        steps = {numbers.index(number_of(card)) for card in held}
        found = 0
        for low in range(len(numbers) - 2 - max(0, wilds - 1)):
            window = range(low, low + 3 + max(0, wilds - 1))
            if len(steps.intersection(window)) >= (1 if wilds else 2):
                found |= mask_of(numbers[step] - 1 for step in window)
        return found << SUIT_SIZE * suit_of(held[0]) if held else 0

    return _Lookup(neighbours)


@cache
def _loose_table(numbers: tuple[int, ...], values: tuple[int, ...]) -> list[int]:
    """Natural cards of one suit, as an index -> the points that their runs leave loose."""
    runs = [
        mask_of(number - 1 for number in numbers[step : step + 3])
        for step in range(len(numbers) - 2)
    ]
    table = []
    for row in range(1 << SUIT_SIZE):
        loose = row & ~reduce(or_, (run for run in runs if row & run == run), 0)
        table.append(sum(values[card] for card in cards_in(loose)))
    return table


def meld_pairs(melds: Sequence[int], hand: int) -> list[tuple[int, int]]:
    """The pairs of these melds that the hand can show at once. Twins let two share a card."""
    rest = {meld: minus(hand, meld) for meld in melds}
    return [(a, b) for a, b in combinations_with_replacement(melds, 2) if b & rest[a] == b]


def _numbers_in(cards: int) -> int:
    """One bit for each number that any suit holds."""
    return (cards | cards >> 12 | cards >> 24 | cards >> 36) & 4095


class Solver:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.deck = deck_for(rules)
        self.points = self.deck.points
        self._wilds = self.deck.wilds
        self._wilds_or_twins = self._wilds | self.deck.mask & ~FIRST_COPIES
        self._runs = [_run_table(self.deck.numbers, wilds) for wilds in range(3)]
        self._sets = [_set_table(wilds) for wilds in range(3)]
        self._neighbours = [_neighbour_table(self.deck.numbers, wilds) for wilds in range(3)]
        copas = self.deck.values[SUIT_SIZE : 2 * SUIT_SIZE]  # No wild card is among them.
        self._loose_in_suit = _loose_table(self.deck.numbers, copas)

    def melds(self, hand: int) -> tuple[int, ...]:
        """Every meld within the hand, overlapping ones included."""
        wilds = hand & self._wilds
        if not wilds:
            return self._natural_parts(hand, 0)
        # One as de oros needs no case of its own: as a wild card it can take its own place.
        naturals = hand ^ wilds
        found = [*self._natural_parts(naturals, 0)]
        short_of_one = self._natural_parts(naturals, 1)
        ones, twos = _WILD_GROUPS[wilds]
        found += [part | wild for wild in ones for part in short_of_one]
        if twos and self.rules.wilds_per_meld == 2:
            found += [part | both for part in self._natural_parts(naturals, 2) for both in twos]
        if wilds == _BOTH_ASES_DE_OROS:  # One may be natural, and the other wild beside it.
            parts = self._natural_parts(naturals | _AS_DE_OROS, 1)
            found += [p | wilds for p in parts if p & _AS_DE_OROS and p | wilds not in found]
        return tuple(found)

    def _natural_parts(self, naturals: int, wilds: int) -> tuple[int, ...]:
        runs = self._runs[wilds]
        a, b = naturals & _OROS, naturals & _COPAS
        c, d = naturals & _ESPADAS, naturals & _BASTOS
        found = runs[a] + runs[b] + runs[c] + runs[d]
        b, c, d = b >> 12, c >> 24, d >> 36
        # One bit for each number held in enough suits: two beside a wild card, else three.
        numbers = a & b | c & d | (a | b) & (c | d) if wilds else a & b & (c | d) | c & d & (a | b)
        if naturals > FIRST_COPIES:
            numbers |= _numbers_in(naturals >> TWIN)
        while numbers:
            lowest = numbers & -numbers
            found += self._sets[wilds][naturals & lowest * _ACES]
            numbers ^= lowest
        return found

    def covers(self, hand: int) -> tuple[int, ...]:
        """The melded cards of every way to show one meld or two. Empty if there is no meld."""
        melds = self.melds(hand)
        if hand > FIRST_COPIES:
            return tuple(dict.fromkeys([*melds, *[plus(*two) for two in meld_pairs(melds, hand)]]))
        if len(melds) < 2:
            return melds
        return (*melds, *[a | b for a, b in combinations(melds, 2) if not a & b])

    def best_melded(self, hand: int) -> int:
        """The cards to meld for the fewest loose points, and then the fewest loose cards."""
        covers = self.covers(hand)
        if len(covers) < 2:
            return covers[0] if covers else 0
        points = self.points
        return max([(points(cover), cover.bit_count(), cover) for cover in covers])[2]

    def loose_points(self, hand: int) -> int:
        """The fewest points that the hand can leave loose."""
        if hand & self._wilds_or_twins:
            return self.points(hand) - max(map(self.points, self.covers(hand)), default=0)
        # Runs lie within a suit, so without sets each suit is a look-up of its own.
        low, high = hand & 0xFFFFFF, hand >> 24
        a, b = low & 4095, low >> 12
        c, d = high & 4095, high >> 12
        in_suit = self._loose_in_suit
        fewest = in_suit[a] + in_suit[b] + in_suit[c] + in_suit[d]
        numbers = a & b & (c | d) | c & d & (a | b)
        while numbers:
            lowest = numbers & -numbers
            for meld in self._sets[0][hand & lowest * _ACES]:
                if (rest := self.loose_points(hand ^ meld)) < fewest:
                    fewest = rest
            numbers ^= lowest
        return fewest

    def most_melded(self, hand: int) -> int:
        """How many cards of the hand can be melded at once."""
        covers = self.covers(hand)
        return max(map(int.bit_count, covers)) if covers else 0

    def fewest_loose(self, hand: int) -> tuple[int, int]:
        """The fewest cards that the hand can leave loose, and the fewest points with that many."""
        points = self.points
        return min(
            [
                ((hand ^ cover).bit_count(), points(hand ^ cover))
                for cover in (0, *self.covers(hand))
            ]
        )

    def outs(self, hand: int) -> int:
        """The cards of the deck that, added to the hand, would let it meld more cards."""
        wilds = min((hand & self._wilds).bit_count(), self.rules.wilds_per_meld)
        naturals = hand & ~self._wilds
        if hand & self._wilds == _BOTH_ASES_DE_OROS:
            naturals |= _AS_DE_OROS
        near = self._wilds
        once, twice = 0, _numbers_in(naturals >> TWIN)
        for suit, row in enumerate(_ROWS):
            near |= self._neighbours[wilds][naturals & row]
            numbers = (naturals & row) >> SUIT_SIZE * suit
            twice |= once & numbers
            once |= numbers
        near |= (once if wilds else twice) * _ACES
        # For each card, the bit that one more copy of it would take in the hand.
        untried = plus(hand, near & FIRST_COPIES) & self.deck.mask & ~hand
        melded, found = self.most_melded(hand), 0
        while untried:
            lowest = untried & -untried
            if self.most_melded(hand | lowest) > melded:
                found |= lowest
            untried ^= lowest
        return with_twins(found | found >> TWIN) & minus(self.deck.mask, hand)

    def may_close_with(self, loose: int) -> bool:
        return (
            loose.bit_count() <= self.rules.close_loose_cards
            and self.points(loose) <= self.rules.close_max
        )

    def closing(self, hand: int) -> Closing | None:
        """The lowest score of closing with these seven cards, or None if they cannot close."""
        covers = self.covers(hand)
        if not covers:
            return None
        rules = self.rules
        if hand not in covers:
            scores = [self.points(hand ^ c) for c in covers if self.may_close_with(hand ^ c)]
            return Closing(min(scores)) if scores else None
        if hand not in self.melds(hand):
            return Closing(rules.clean_close)
        if hand & self._wilds and hand != _ONE_TO_SEVEN_OF_OROS:
            return Closing(min(rules.wild_chinchon, rules.clean_close), chinchon=True)
        if rules.chinchon == "win":
            return Closing(0, chinchon=True, wins=True)
        return Closing(min(rules.chinchon, rules.clean_close), chinchon=True)

    def closes(self, hand: int, cards: Iterable[Card]) -> dict[Card, Closing]:
        """Those of `cards` on which a hand of eight can close, and what each close gives."""
        if self.most_melded(hand) < HAND_SIZE - self.rules.close_loose_cards:
            return {}
        return {c: closing for c in cards if (closing := self.closing(without_card(hand, c)))}


@lru_cache(maxsize=128)
def solver_for(rules: Rules) -> Solver:
    return Solver(rules)
