"""Which cards a table plays with, which are wild, and what each is worth."""

from functools import lru_cache

from .cards import (
    AS_DE_OROS,
    FIRST_COPIES,
    JOKERS,
    SUITS,
    TWIN,
    Card,
    card_of,
    cards_in,
    mask_of,
    number_of,
)
from .rules import Rules

_CHUNK = 13  # bits of a mask that one table of points covers; four cover all 50 cards


class Deck:
    """`cards` is in deck order, `mask` and `wilds` are masks, `values` is indexed by card.

    With two decks, `cards`, `mask` and `wilds` hold each of their cards twice.
    """

    def __init__(self, rules: Rules) -> None:
        self.numbers = tuple(n for n in range(1, 13) if rules.deck == 48 or n not in (8, 9))
        # A ladder is one suit in the order of its runs.
        self.ladders = tuple(
            tuple(card_of(number, suit) for number in self.numbers) for suit in range(len(SUITS))
        )
        wilds = {"none": (), "as_de_oros": (AS_DE_OROS,), "jokers": JOKERS}[rules.wild]
        self.wilds = mask_of(wilds * rules.decks)
        self.wilds_per_meld = rules.wilds_per_meld
        self.mask = self.wilds | mask_of(
            card for ladder in self.ladders * rules.decks for card in ladder
        )
        self.cards: tuple[Card, ...] = cards_in(self.mask)

        by_number = [*range(10), *map(int, rules.face_values.split("-"))]
        self.values = tuple(
            rules.wild_value if self.wilds >> card & 1 else by_number[number_of(card)]
            for card in range(JOKERS[-1] + 1)
        )
        self._sums = tuple(
            _subset_sums(self.values[start : start + _CHUNK])
            for start in range(0, len(self.values), _CHUNK)
        )

    def points(self, mask: int) -> int:
        """What these cards cost when loose."""
        if mask > FIRST_COPIES:
            return self.points(mask & FIRST_COPIES) + self.points(mask >> TWIN)
        a, b, c, d = self._sums
        return a[mask & 8191] + b[mask >> 13 & 8191] + c[mask >> 26 & 8191] + d[mask >> 39]


def _subset_sums(values: tuple[int, ...]) -> bytes:
    sums = [0]
    for value in values:
        sums += [total + value for total in sums]
    return bytes(sums)


@lru_cache(maxsize=128)
def deck_for(rules: Rules) -> Deck:
    return Deck(rules)
