"""The expert's network that reads a rival, from all that they took, passed and threw, and when.

The models in `reading.py` look only at one card's neighbours. This network corrects them.
"""

from enum import IntEnum
from itertools import pairwise

from games.engine.cards import FIRST_COPIES, distinct
from games.engine.deck import deck_for
from games.engine.view import View

from .geometry import CARD_COUNT
from .memory import Memory, Rival, rival_seats, unseen_by
from .network import Network
from .reading import MOST_RIVALS_LEARNT, Question

_RECENCY = (1, 0.75, 0.5, 0.375, 0.25, 0.125)  # by the turns since
_ROOMS = (8, 20, 45)


class Guess(IntEnum):
    """Where each output is. First comes a correction for each card to each `Question`."""

    NEARS_CHINCHON = len(Question) * CARD_COUNT  # by card: it would be their sixth of a chinchón
    MAKES_CHINCHON = NEARS_CHINCHON + CARD_COUNT
    CLOSES_NEXT = MAKES_CHINCHON + CARD_COUNT
    ONE_MELD = CLOSES_NEXT + 1
    TWO_MELDS = CLOSES_NEXT + 2
    FIVE_IN_A_ROW = CLOSES_NEXT + 3
    SIX_IN_A_ROW = CLOSES_NEXT + 4
    LOOSE_POINTS = CLOSES_NEXT + 5  # in fifteens; all the others are log odds


def guesses(reader: Network, view: View, memory: Memory) -> list[list[float]]:
    """The outputs for each rival, in order of play."""
    assert view.seat is not None
    unseen, rules = unseen_by(view, memory), view.rules
    # With two decks, a card is gone when both copies are, as in the clues.
    gone, found = deck_for(rules).mask & FIRST_COPIES & ~unseen, []
    for (seat, fed), rival in zip(
        pairwise([*rival_seats(view), view.seat]), memory.rivals, strict=True
    ):
        rooms = rules.limit - view.totals[seat], rules.limit - view.totals[view.seat]
        inputs = [
            *_action_inputs(rival),
            *_marks(gone & ~rival.picked),
            *_marks(memory.recycled & unseen),
            *_marks(0 if rival.last is None else 1 << rival.last),
            *_marks(view.picked[fed]),  # taken by the player who gets their discards
            *_one_hot(15, rival.turns),
            *_one_hot(6, rival.picked.bit_count()),
            *_one_hot(MOST_RIVALS_LEARNT, len(memory.rivals) - 1),
            *(rival.took_last, rival is memory.rivals[0], rules.hands == view.hands_scored + 1),
            *[room < least for least in _ROOMS for room in rooms],
            *(rules.deck == 48, rules.wild == "as_de_oros", rules.wild == "jokers"),
            *(rules.close_loose_cards > 1, rules.close_max < 4, rules.close_max > 5),
            rules.chinchon != "win",
        ]
        found.append(reader.outputs(inputs))
    return found


def _action_inputs(rival: Rival) -> list[float]:
    inputs: list[float] = []
    for cards in (rival.picked, rival.threw, rival.passed & ~rival.threw):
        recency = [0.0] * CARD_COUNT
        for card in distinct(cards):
            if 0 <= (age := rival.turns - 1 - rival.when.get(card, 0)) < len(_RECENCY):
                recency[card] = _RECENCY[age]
        inputs += _marks(cards) + recency
    return inputs


def _marks(cards: int) -> list[float]:
    marks = [0.0] * CARD_COUNT
    for card in distinct(cards):
        marks[card] = 1
    return marks


def _one_hot(count: int, which: int) -> list[bool]:
    """The last position also stands for any larger value."""
    return [each == min(which, count - 1) for each in range(count)]
