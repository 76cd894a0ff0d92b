"""The hard bot: it puts a value in points on each move, and plays the highest."""

from collections.abc import Sequence

from games.engine.cards import Card, without_card
from games.engine.melds import Closing
from games.engine.moves import Close, Discard, Draw, Move
from games.engine.view import View

from .memory import Events, recall, throwable_after_taking
from .position import Position

# How far a close that wins the game stays above any other move, whatever the network makes of them.
WINNING_MARGIN = 5


def hard_move(view: View, events: Events) -> Move:
    return best_of(move_values(Position(view, recall(view, events))))


def best_of(values: dict[Move, float]) -> Move:
    return max(values, key=values.__getitem__)


def move_values(position: Position) -> dict[Move, float]:
    """The value of every legal move but the discards that needlessly break up a meld."""
    view = position.view
    if view.phase != "draw":
        return ending_values(position, view.throwable)
    # Taking a card only to throw it back is a turn wasted, so that is left out.
    endings = ending_values(position, throwable_after_taking(view))
    best = best_of(endings)
    stock = position.value_of_stock()
    if isinstance(best, Close) and wins_game(position, closing_on(position, best.card)):
        stock = min(stock, endings[best] - WINNING_MARGIN)
    return {Draw("stock"): stock, Draw("discard"): endings[best]}


def ending_values(position: Position, cards: Sequence[Card]) -> dict[Move, float]:
    """The value of each sensible discard or close on one of `cards`."""
    loose = {card: position.prospects.loose(card).bit_count() for card in cards}
    most_loose = min(loose.values()) + 1  # a long meld may give up one card
    values: dict[Move, float] = {
        Discard(card): position.value_of_discard(card)
        for card in cards
        if loose[card] <= most_loose
    }
    closes = position.solver.closes(position.eight, cards) if position.view.may_close else {}
    if not closes:
        return values
    best = min(closes.values(), key=lambda closing: (not closing.wins, closing.points))
    top = position.value_of_close(best)
    if wins_game(position, best):
        values = {move: min(value, top - WINNING_MARGIN) for move, value in values.items()}
    for card, closing in closes.items():
        if best.wins and not closing.wins:
            values[Close(card)] = min(position.value_of_close(closing), top - WINNING_MARGIN)
        else:
            values[Close(card)] = top - (closing.points - best.points)
    return values


def closing_on(position: Position, card: Card) -> Closing:
    closing = position.solver.closing(without_card(position.eight, card))
    assert closing is not None
    return closing


def wins_game(position: Position, closing: Closing) -> bool:
    """Whether this close wins outright, or does so unless a rival is left without a point."""
    return closing.wins or position.stakes.ends_in_a_win(closing.points, 1)
