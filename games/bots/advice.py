"""The hint, and the review of a move: the hard bot's opinion, from what the seat could see.

Everything here takes the view of the seat on turn, and the events of the current hand up to that
moment as the seat saw them. Points are points of lead over the rivals, weighted by the totals.
"""

from dataclasses import replace
from random import Random
from statistics import fmean
from typing import NamedTuple

from games.engine.cards import cards_in, mask_of, plus, with_card, without_card
from games.engine.moves import Discard, Move
from games.engine.view import View

from .hard import best_of, move_values
from .memory import Events, Memory, recall, unseen_by
from .position import Position
from .reasons import Reason, Why, explain

# Smaller differences are too close to the network's own error to call a mistake:
# benchmarks/review.py measures how often it is right.
WORTH_FLAGGING = 4.0
# That error grows with what is at stake, so a mistake must also cost this share of the best value.
SHARE_WORTH_FLAGGING = 0.1
# Mistakes that are plain to see, and so are flagged at a lower cost.
PLAIN_MISTAKES = (
    *(Why.KEEP_MELD, Why.KEEP_WILD, Why.TAKE_TO_CLOSE, Why.CLOSE_CHEAPER),
    *(Why.CLOSE_CHINCHON, Why.CLOSE_WINS, Why.CLOSE_LIKELY_WINS),
)
WORTH_FLAGGING_IF_PLAIN = 1.0
LEAST_COST_OF_A_MELD = 2.0
DEALS_TO_COMPARE = 200


class Advice(NamedTuple):
    move: Move
    reason: Reason


class Verdict(NamedTuple):
    """`cost` is never negative. When it is 0, `best` is the move played."""

    best: Move
    cost: float
    flagged: bool
    reason: Reason


def advise(view: View, events: Events) -> Advice:
    position = _position(view, events)
    best = best_of(move_values(position))
    return Advice(best, explain(position, best, best))


def assess(view: View, events: Events, move: Move) -> Verdict:
    """Judges a draw, a discard or a close. Raises ValueError unless it is legal in this view."""
    position = _position(view, events)
    if move not in view.legal_moves:
        raise ValueError(f"not a legal move here: {move!r}")
    values = move_values(position)
    best = best_of(values)
    if isinstance(move, Discard) and move not in values:  # it breaks up a meld
        most = values[best] - LEAST_COST_OF_A_MELD
        values[move] = min(position.value_of_discard(move.card), most)
    cost = round(values[best] - values[move], 1)
    if not cost:
        best = move
    reason = explain(position, best, move)
    threshold = max(WORTH_FLAGGING, SHARE_WORTH_FLAGGING * abs(values[best]))
    if reason.code in PLAIN_MISTAKES:
        threshold = WORTH_FLAGGING_IF_PLAIN
    return Verdict(best, cost, cost >= threshold, reason)


def luck_of_deal(view: View, events: Events) -> float:
    """How much better the hand is than an average one. `view` is before the seat's first move."""
    position = _position(view, events)
    if view.drawn is not None:
        raise ValueError("the luck of a deal is judged before the seat's first draw")
    cards, random = cards_in(plus(view.hand, unseen_by(view, position.memory))), Random(view.hand)
    others = [mask_of(random.sample(cards, view.hand.bit_count())) for _ in range(DEALS_TO_COMPARE)]

    def value(hand: int) -> float:
        dealt = replace(view, hand=hand)
        if view.phase == "draw":
            return Position(dealt, position.memory).value_of_stock()
        return _best_value(dealt, position.memory)  # A starter with eight cards does not draw.

    return round(value(view.hand) - fmean(map(value, others)), 1)


def luck_of_draw(view: View, events: Events) -> float:
    """How much better the card just drawn is than the average unseen card.

    `view` is after the draw. Unseen cards count by how likely they were to be in the stock. A card
    taken from the discard pile was a choice, so its luck is 0.
    """
    _require_turn(view)
    if view.drawn is None:
        raise ValueError("the luck of a draw is judged just after it")
    if view.taken is not None:
        return 0.0
    memory, seven = recall(view, events), without_card(view.hand, view.drawn)
    chances = Position(replace(view, hand=seven, phase="draw"), memory).reading.stock
    average = sum(
        chance * _best_value(replace(view, hand=with_card(seven, card), drawn=card), memory)
        for card, chance in enumerate(chances)
        if chance
    )
    return round(_best_value(view, memory) - average, 1)


def _best_value(view: View, memory: Memory) -> float:
    return max(move_values(Position(view, memory)).values())


def _position(view: View, events: Events) -> Position:
    _require_turn(view)
    return Position(view, recall(view, events))


def _require_turn(view: View) -> None:
    if not view.on_turn:
        raise ValueError("it is not this seat's turn")
