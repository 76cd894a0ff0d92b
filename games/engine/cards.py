"""Cards as small integers, and sets of cards as bit masks.

A card is the same number under all rules: twelve places a suit, then the two jokers. With two
decks its twin is that number too. A mask has bit `card` for one copy, and bit `card + TWIN` as
well for a second. So `a & b` is what two masks share and `a & ~b` is 0 if `b` holds all of `a`,
but only `plus`, `minus`, `with_card` and `without_card` add and take away copies.

>>> codes(mask_of([parse_card(" 12B"), parse_card("1o")]))
['1o', '12b']
>>> codes(without_card(mask_of(parse_cards(["5c", "1o", "5c", "1o"])), AS_DE_OROS))
['1o', '5c', '5c']
"""

from collections.abc import Iterable

Card = int

SUITS = "oceb"
SUIT_SIZE = 12
HAND_SIZE = 7
AS_DE_OROS: Card = 0
JOKERS: tuple[Card, Card] = (48, 49)
TWIN = 64
FIRST_COPIES = (1 << TWIN) - 1  # A greater mask holds a twin.

_CODES = (*(f"{number}{suit}" for suit in SUITS for number in range(1, 13)), "j1", "j2")
_BY_CODE = {text: card for card, text in enumerate(_CODES)}
_BITS = tuple(1 << card for card in range(len(_CODES)))


class UnknownCard(ValueError):
    def __init__(self, text: object) -> None:
        super().__init__(f"not a card: {text!r}")
        self.text = text


def parse_card(text: str) -> Card:
    """The card with this code, in any letter case and with any spaces around it."""
    card = _BY_CODE.get(text.strip().lower()) if isinstance(text, str) else None
    if card is None:
        raise UnknownCard(text)
    return card


def parse_cards(texts: Iterable[str]) -> tuple[Card, ...]:
    return tuple(map(parse_card, texts))


def code(card: Card) -> str:
    return _CODES[card]


def optional_code(card: Card | None) -> str | None:
    return None if card is None else _CODES[card]


def card_of(number: int, suit: int) -> Card:
    return suit * SUIT_SIZE + number - 1


def number_of(card: Card) -> int:
    """1 to 12. Meaningless for a joker."""
    return card % SUIT_SIZE + 1


def suit_of(card: Card) -> int:
    """An index into SUITS. Meaningless for a joker."""
    return card // SUIT_SIZE


def mask_of(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        bit = _BITS[card]
        mask |= bit << TWIN if mask & bit else bit
    return mask


def plus(mask: int, more: int) -> int:
    return mask | more | (mask & more & FIRST_COPIES) << TWIN


def minus(mask: int, gone: int) -> int:
    left = mask & ~gone
    return plus(left & FIRST_COPIES, left >> TWIN) if left > FIRST_COPIES else left


def with_card(mask: int, card: Card) -> int:
    bit = _BITS[card]
    return mask | bit << TWIN if mask & bit else mask | bit


def without_card(mask: int, card: Card) -> int:
    """One copy fewer, if there is any."""
    return minus(mask, _BITS[card])


def with_twins(mask: int) -> int:
    """Both copies of each of these cards."""
    return mask | (mask & FIRST_COPIES) << TWIN


def _subsets(cards: range) -> list[tuple[Card, ...]]:
    """Every subset of these cards, in a list that is indexed by the subset's mask."""
    subsets: list[tuple[Card, ...]] = [()]
    for card in cards:
        subsets += [(*subset, card) for subset in subsets]
    return subsets


_BY_TENS = [_subsets(range(first, first + 10)) for first in range(0, len(_CODES), 10)]


def cards_in(mask: int) -> tuple[Card, ...]:
    """The cards of a mask in deck order: by suit, then by number, jokers last, twins together."""
    if mask > FIRST_COPIES:
        return tuple(sorted(cards_in(mask & FIRST_COPIES) + cards_in(mask >> TWIN)))
    a, b, c, d, e = _BY_TENS
    low = a[mask & 1023] + b[mask >> 10 & 1023] + c[mask >> 20 & 1023]
    return low + d[mask >> 30 & 1023] + e[mask >> 40]


def distinct(mask: int) -> tuple[Card, ...]:
    """As `cards_in`, but twins are listed once."""
    return cards_in(mask & FIRST_COPIES)


def codes(cards: int | Iterable[Card]) -> list[str]:
    """The codes of a mask in deck order, or of a sequence of cards in its own order."""
    return [_CODES[card] for card in (cards_in(cards) if isinstance(cards, int) else cards)]
