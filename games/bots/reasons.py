"""Why the hard bot prefers a move: the plainest difference between it and the move played."""

from enum import StrEnum
from typing import NamedTuple

from games.engine.cards import HAND_SIZE, Card, cards_in, distinct, minus, with_card, without_card
from games.engine.moves import Close, Discard, Draw, Move

from .geometry import geometry_for
from .hard import best_of, closing_on, ending_values
from .memory import throwable_after_taking
from .position import Position

# A hand that was not ready to close seldom shows fewer points than this.
FEW_POINTS = 5
# How much likelier one discard must be to meld for the next player, for that to be the reason.
CLEAR_DANGER = 0.15


class Why(StrEnum):
    """The comments say what a reason's `card` and `cards` are. Otherwise they are empty."""

    # Take the top discard, `card`:
    TAKE_TO_CLOSE = "take_to_close"  # it allows a close
    TAKE_WILD = "take_wild"  # it is wild
    TAKE_TO_MELD = "take_to_meld"  # it melds with `cards`
    TAKE_FOR_OUTS = "take_for_outs"  # with it, `cards` would meld too
    TAKE_TO_SHED = "take_to_shed"  # it replaces the dearer `cards` (one)
    TAKE_FOR_SHAPE = "take_for_shape"  # it suits the hand better than `cards` (one)
    # Leave the top discard, `card`:
    DRAW_STOCK = "draw_stock"  # an unseen card is likely to help more

    # Close on `card`:
    CLOSE_CHINCHON = "close_chinchon"  # `cards` are a chinchón that wins the game
    CLOSE_WINS = "close_wins"  # the totals make it a certain win
    CLOSE_LIKELY_WINS = "close_likely_wins"  # it wins unless a rival has almost no loose points
    CLOSE_CHEAPER = "close_cheaper"  # it scores less than the close played
    CLOSE_NOW = "close_now"  # waiting risks more than it can gain
    # Discard `card` although a close is allowed:
    WAIT_OVER_LIMIT = "wait_over_limit"  # the close would put this player over the limit
    WAIT_FOR_CHINCHON = "wait_for_chinchon"  # any of `cards` would make a chinchón
    WAIT_FOR_CLEAN = "wait_for_clean"  # any of `cards` would meld all seven
    WAIT_FOR_BETTER = "wait_for_better"  # playing on is worth more than this close

    # Keep `card`, the one that was thrown:
    KEEP_WILD = "keep_wild"  # it is wild
    KEEP_MELD = "keep_meld"  # it melds with `cards`
    KEEP_OUTS = "keep_outs"  # without it, `cards` no longer meld
    KEEP_LOW_CARD = "keep_low_card"  # it is low enough to close with in a later turn
    FEEDS_RIVAL = "feeds_rival"  # it goes with `cards`, which the next player took
    # Discard `card`:
    THROW_SAFE = "throw_safe"  # the next player is less likely to want it
    THROW_DEAD = "throw_dead"  # the `cards` that would meld it are gone
    SHED_POINTS = "shed_points"  # it is a dear loose card
    THROW_LEAST_USEFUL = "throw_least_useful"  # it does least for the hand


class Reason(NamedTuple):
    code: Why
    card: Card
    cards: tuple[Card, ...] = ()


def explain(position: Position, best: Move, played: Move) -> Reason:
    """Why `best` is better than `played` or, if they are the same, why it is good."""
    match best:
        case Draw("stock"):
            return Reason(Why.DRAW_STOCK, position.view.discards[-1])
        case Close(card):
            return _why_close(position, card, played)
        case Discard(card) if position.view.closes and (
            isinstance(played, Close) or played == best
        ):
            return _why_wait(position, card)
        case Discard(card) if isinstance(played, Discard) and played != best:
            return _why_keep(position, card, played.card) or _why_throw(position, card, played.card)
        case Discard(card):
            values = position.solver.deck.values
            loose = cards_in(position.prospects.loose(card)) or (card,)
            return _why_throw(position, card, max(loose, key=values.__getitem__))
    return _why_take(position)


def _meld_with(position: Position, card: Card, thrown: Card) -> tuple[Card, ...]:
    """The other cards of the meld that `card` is in, once `thrown` is gone."""
    solver = position.solver
    cover = minus(without_card(position.eight, thrown), position.prospects.loose(thrown))
    melds = solver.melds(cover)
    fitting = [m for m in melds if m >> card & 1 and (m == cover or minus(cover, m) in melds)]
    return cards_in(without_card(max(fitting, key=int.bit_count), card)) if fitting else ()


def _why_take(position: Position) -> Reason:
    view, prospects, deck = position.view, position.prospects, position.solver.deck
    top, ending = view.discards[-1], best_of(ending_values(position, throwable_after_taking(view)))
    if not isinstance(ending, Discard):
        return Reason(Why.TAKE_TO_CLOSE, top)
    if deck.wilds >> top & 1:
        return Reason(Why.TAKE_WILD, top)
    if meld := _meld_with(position, top, ending.card):
        return Reason(Why.TAKE_TO_MELD, top, meld)
    if gained := prospects.outs(ending.card) & ~prospects.outs(top):
        return Reason(Why.TAKE_FOR_OUTS, top, cards_in(gained))
    cheaper = deck.values[top] < deck.values[ending.card]
    return Reason(Why.TAKE_TO_SHED if cheaper else Why.TAKE_FOR_SHAPE, top, (ending.card,))


def _why_close(position: Position, card: Card, played: Move) -> Reason:
    closing = closing_on(position, card)
    if closing.wins:
        return Reason(Why.CLOSE_CHINCHON, card, cards_in(without_card(position.eight, card)))
    if isinstance(played, Close) and closing_on(position, played.card).points > closing.points:
        return Reason(Why.CLOSE_CHEAPER, card)
    if position.stakes.ends_in_a_win(closing.points, 0):
        return Reason(Why.CLOSE_WINS, card)
    if position.stakes.ends_in_a_win(closing.points, FEW_POINTS):
        return Reason(Why.CLOSE_LIKELY_WINS, card)
    return Reason(Why.CLOSE_NOW, card)


def _why_wait(position: Position, card: Card) -> Reason:
    lowest = min(closing.points for closing in position.view.closes.values())
    if lowest > position.stakes.rooms[0]:
        return Reason(Why.WAIT_OVER_LIMIT, card)
    solver, seven = position.solver, without_card(position.eight, card)
    outs = cards_in(position.reading.unseen)
    chinchones = tuple(
        out
        for out in outs
        if any(meld.bit_count() == HAND_SIZE for meld in solver.melds(with_card(seven, out)))
    )
    if chinchones:
        return Reason(Why.WAIT_FOR_CHINCHON, card, chinchones)
    clean = tuple(out for out in outs if solver.most_melded(with_card(seven, out)) >= HAND_SIZE)
    if clean and lowest > solver.rules.clean_close:
        return Reason(Why.WAIT_FOR_CLEAN, card, clean)
    return Reason(Why.WAIT_FOR_BETTER, card)


def _why_keep(position: Position, best: Card, thrown: Card) -> Reason | None:
    prospects, solver, reading = position.prospects, position.solver, position.reading
    if solver.deck.wilds >> thrown & 1:
        return Reason(Why.KEEP_WILD, thrown)
    loose, left = prospects.loose(best), prospects.loose(thrown)
    if loose.bit_count() < left.bit_count():
        return Reason(Why.KEEP_MELD, thrown, _meld_with(position, thrown, best))
    if reading.melds[thrown] > reading.melds[best] + CLEAR_DANGER:
        taken = position.memory.rivals[0].picked
        near = tuple(c for c in distinct(taken) if geometry_for(solver.rules).completes[c][thrown])
        if near:
            return Reason(Why.FEEDS_RIVAL, thrown, near)
    kept, remaining = prospects.outs(best), prospects.outs(thrown)
    if kept.bit_count() > remaining.bit_count():
        return Reason(Why.KEEP_OUTS, thrown, cards_in(kept & ~remaining))
    low = [card for card in cards_in(loose) if solver.may_close_with(1 << card)]
    if low == [thrown] and loose.bit_count() <= 4 and not solver.may_close_with(1 << best):
        return Reason(Why.KEEP_LOW_CARD, thrown)
    return None


def _why_throw(position: Position, card: Card, other: Card) -> Reason:
    """Why `card` rather than `other`."""
    reading, deck = position.reading, position.solver.deck
    loose = position.prospects.loose(other)
    outs = geometry_for(position.view.rules).outs_through(card, loose)
    outs &= minus(deck.mask, position.eight) & ~deck.wilds
    if loose >> card & 1 and outs and not outs & reading.unseen:
        return Reason(Why.THROW_DEAD, card, cards_in(outs))
    if deck.points(position.prospects.loose(card)) < deck.points(loose):
        return Reason(Why.SHED_POINTS, card)
    if reading.melds[other] > reading.melds[card] + CLEAR_DANGER:
        return Reason(Why.THROW_SAFE, card)
    return Reason(Why.THROW_LEAST_USEFUL, card)
