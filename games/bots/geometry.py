"""Which cards go with which: the melds of three that a deck allows, as look-up tables."""

from functools import cache
from itertools import combinations, permutations

from games.engine.cards import (
    FIRST_COPIES,
    HAND_SIZE,
    JOKERS,
    Card,
    cards_in,
    distinct,
    mask_of,
    without_card,
)
from games.engine.deck import deck_for
from games.engine.rules import Rules

CARD_COUNT = JOKERS[-1] + 1


class Geometry:
    def __init__(self, rules: Rules) -> None:
        deck = deck_for(rules)
        # By two cards: the mask of the cards that make a meld with them.
        self.completes = [[0] * CARD_COUNT for _ in range(CARD_COUNT)]
        # By card: the pairs that make a meld with it, wild cards aside.
        self.partners: list[list[tuple[Card, Card]]] = [[] for _ in range(CARD_COUNT)]
        # By suit: its runs of seven.
        self.chinchones = [
            [mask_of(ladder[low : low + HAND_SIZE]) for low in range(len(ladder) - HAND_SIZE + 1)]
            for ladder in deck.ladders
        ]
        runs = [ladder[low : low + 3] for ladder in deck.ladders for low in range(len(ladder) - 2)]
        sets = [
            cards
            for same in zip(*deck.ladders, strict=True)
            for cards in combinations(sorted(same * rules.decks), 3)
        ]
        for triple in dict.fromkeys([*runs, *sets]):
            for a, b, c in dict.fromkeys(permutations(triple)):
                self.completes[a][b] |= 1 << c | deck.wilds & FIRST_COPIES
                for wild in distinct(deck.wilds):
                    self.completes[a][wild] |= 1 << b
                    self.completes[wild][a] |= 1 << b
                if b <= c:
                    self.partners[a].append((b, c))

    def outs(self, cards: int) -> int:
        """The cards that make a meld with any two of these, twins once."""
        completes, found = self.completes, 0
        for a, b in combinations(cards_in(cards), 2):
            found |= completes[a][b]
        return found

    def outs_through(self, card: Card, others: int) -> int:
        """The cards that make a meld with `card` and one of `others`."""
        completes, found = self.completes[card], 0
        for other in distinct(without_card(others, card)):
            found |= completes[other]
        return found


def geometry_for(rules: Rules) -> Geometry:
    return _geometry(rules.deck, rules.wild, rules.decks)


@cache
def _geometry(deck: int, wild: str, decks: int) -> Geometry:
    return Geometry(Rules(deck=deck, wild=wild, decks=decks))
