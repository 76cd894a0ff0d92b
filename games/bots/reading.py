"""What the rivals' play says about each card.

Each question about a card and a rival is a logistic model with five clues: what the rival did with
the card's neighbours in its suit, and with the others of its number; its number against the turn,
and against the rival's last discard; and whether it was reshuffled into the stock.
"""

from collections.abc import Sequence
from enum import IntEnum
from itertools import repeat
from math import exp

from games.engine.cards import FIRST_COPIES, SUIT_SIZE, TWIN, Card, cards_in, distinct
from games.engine.deck import Deck

from .geometry import CARD_COUNT
from .memory import Memory, Rival
from .network import trained_network

Clues = tuple[int, int, int, int, int]

MOST_RIVALS_LEARNT = 3

_UNSEEN, _GONE, _THROWN, _PASSED, _HELD = range(5)
_WILD_RANK, _NO_RANK = 12, 13
# Where each clue's table starts within a question's weights. The first is that of runs.
_SETS = 5**4
_TURNS = _SETS + 5**3
_LASTS = _TURNS + 13 * 8
_PLACES = _LASTS + 13 * 14


class Question(IntEnum):
    HOLDS = 0
    THROWS_NEXT = 1
    WOULD_MELD = 2
    WOULD_EXTEND = 3
    WOULD_CLOSE = 4


_UNCORRECTED = (0.0,) * len(Question) * CARD_COUNT


class Reading:
    """Chances, in lists indexed by card.

    Of an unseen card: that it is the next of the `stock`, and that it is the next on `offer` from
    the previous player. Of a card in `mine`: that it `melds` or `closes` for the next player, and
    that it `extends` a rival's meld, so that it could be laid off. A card stands for its twin too.
    `corrections` has, for each rival, log odds to add: by question, and then by card.
    """

    def __init__(
        self,
        deck: Deck,
        memory: Memory,
        unseen: int,
        mine: int,
        corrections: Sequence[Sequence[float]] = (),
    ) -> None:
        self.unseen = unseen & FIRST_COPIES
        decks = 2 if deck.mask > FIRST_COPIES else 1
        self.stock, self.offer, self.melds, self.extends, self.closes = (
            [0.0] * CARD_COUNT for _ in range(5)
        )
        # After a reshuffle, any other unseen card is in somebody's hand.
        pool = cards_in(memory.recycled & unseen or unseen)
        for card in pool:
            self.stock[card] += 1
        hidden, own, held = distinct(unseen), distinct(mine), 0.0
        # The chances were learnt with one deck. With two, each copy has half of its card's.
        shares = {card: (1 + (unseen >> card + TWIN & 1)) / decks for card in hidden}
        crowd = max(1, len(memory.rivals) / MOST_RIVALS_LEARNT)
        for rival, more in zip(memory.rivals, corrections or repeat(_UNCORRECTED), strict=False):
            clues = _find_clues(deck, memory, rival, unseen, unseen | mine)
            held += deck.points(rival.picked)
            for card, holds in _answers(Question.HOLDS, clues, more, hidden):
                self.stock[card] *= 1 - holds / decks
                held += holds * shares[card] * deck.values[card]
            for card, chance in _answers(Question.WOULD_EXTEND, clues, more, own):
                self.extends[card] += chance / crowd
            if rival is memory.rivals[0]:
                for card, chance in _answers(Question.WOULD_MELD, clues, more, own):
                    self.melds[card] = chance
                for card, chance in _answers(Question.WOULD_CLOSE, clues, more, own):
                    self.closes[card] = chance
            if rival is memory.rivals[-1]:
                for card, chance in _answers(Question.THROWS_NEXT, clues, more, hidden):
                    self.offer[card] = chance * shares[card]
        self.held_points = held / len(memory.rivals)  # in a rival's hand, melded or not
        total = sum(self.stock)
        self.stock = [chance / total for chance in self.stock]


def _answers(
    question: Question, clues: dict[Card, Clues], more: Sequence[float], cards: tuple[Card, ...]
) -> list[tuple[Card, float]]:
    w, start, answers = trained_network().clues[question], question * CARD_COUNT, []
    for card in cards:
        a, b, c, d, e = clues[card]
        against = -w[a] - w[b] - w[c] - w[d] - w[e] - more[start + card]
        answers.append((card, 1 / (1 + exp(against))))
    return answers


def _find_clues(
    deck: Deck, memory: Memory, rival: Rival, unseen: int, cards: int
) -> dict[Card, Clues]:
    marks = [_UNSEEN if unseen >> card & 1 else _GONE for card in range(CARD_COUNT)]
    for mark, mask in ((_PASSED, rival.passed), (_THROWN, rival.threw), (_HELD, rival.picked)):
        for card in cards_in(mask):
            marks[card] = mark
    turns, last = min(rival.turns, 7), _NO_RANK
    if rival.last is not None:
        last = _WILD_RANK if deck.wilds >> rival.last & 1 else rival.last % SUIT_SIZE
    rivals = min(len(memory.rivals), MOST_RIVALS_LEARNT)
    stage = _PLACES + ((rivals - 1) * 4 + min(rival.picked.bit_count(), 3)) * 8 + turns
    recycled = memory.recycled

    def clues(card: Card, rank: int, run: int, same: int) -> Clues:
        place = 2 - (recycled >> card & 1) if recycled else 0
        by_turn, by_last = _TURNS + rank * 8 + turns, _LASTS + rank * 14 + last
        return run, _SETS + same, by_turn, by_last, stage + place * 3 * 4 * 8

    found = {wild: clues(wild, _WILD_RANK, 0, 0) for wild in cards_in(cards & deck.wilds)}
    naturals, around = cards & ~deck.wilds, marks[: 4 * SUIT_SIZE] * 2
    for ladder in deck.ladders:
        row = [_GONE, _GONE, *[marks[card] for card in ladder], _GONE, _GONE]
        for step, card in enumerate(ladder):
            if naturals >> card & 1:
                run = row[step] * 125 + row[step + 1] * 25 + row[step + 3] * 5 + row[step + 4]
                same = around[card + 12] * 25 + around[card + 24] * 5 + around[card + 36]
                found[card] = clues(card, card % SUIT_SIZE, run, same)
    return found
