"""The plain way to play a turn: the easy bot, autoplay after a timeout, and standing orders."""

from collections.abc import Sequence

from games.engine.cards import Card, distinct, mask_of, with_card, without_card
from games.engine.melds import Closing, Solver, solver_for
from games.engine.moves import Close, Discard, Draw, Move
from games.engine.view import View


def plain_move(view: View, *, keep: frozenset[Card] = frozenset(), close: bool = True) -> Move:
    """The next move of the seat on turn.

    Cards in `keep`, like wild cards, are discarded only when no other may be. With `close` false
    it never closes.
    """
    if not view.on_turn:
        raise ValueError("it is not this seat's turn")
    solver = solver_for(view.rules)
    protected = solver.deck.wilds | mask_of(keep)
    if view.phase == "draw":
        wanted = (close and closes_in_reach(view)) or _discard_melds_more(solver, view, protected)
        return Draw("discard" if wanted else "stock")
    if close and (closes := view.closes):
        return Close(
            min(closes, key=lambda c: (not closes[c].wins, closes[c].points, protected >> c & 1))
        )
    return Discard(_worst_card(solver, view.hand, _spare(view.throwable, protected)))


def lowest_close(view: View) -> Close:
    """A close that wins the game if there is one, or else the one that scores least."""
    closes = view.closes
    return Close(min(closes, key=lambda card: (not closes[card].wins, closes[card].points)))


def closes_in_reach(view: View) -> dict[Card, Closing]:
    """The closes of the seat on turn. Before its draw, those that the top discard would give."""
    if view.phase != "draw" or not view.may_close:
        return view.closes
    return solver_for(view.rules).closes(*_after_taking(view))


def _after_taking(view: View) -> tuple[int, Sequence[Card]]:
    """The hand with the top discard, and the cards that could then be thrown."""
    top = view.discards[-1]
    eight = with_card(view.hand, top)
    return eight, distinct(eight if view.rules.throw_back else eight & ~(1 << top))


def _spare(throwable: Sequence[Card], protected: int) -> Sequence[Card]:
    return [card for card in throwable if not protected >> card & 1] or throwable


def _discard_melds_more(solver: Solver, view: View, protected: int) -> bool:
    eight, throwable = _after_taking(view)
    melded = solver.most_melded(view.hand)
    # The gain has to outlast the discard, or the same card would be taken and thrown for ever.
    return solver.most_melded(eight) > melded and any(
        solver.most_melded(without_card(eight, c)) > melded for c in _spare(throwable, protected)
    )


def _worst_card(solver: Solver, hand: int, candidates: Sequence[Card]) -> Card:
    left = {card: solver.fewest_loose(without_card(hand, card)) for card in candidates}
    fewest = min(count for count, _ in left.values())
    tied = [card for card, (count, _) in left.items() if count == fewest]

    def cost(card: Card) -> tuple[int, int, Card]:
        outs = solver.outs(without_card(hand, card)).bit_count() if fewest >= 2 else 0
        return -outs, left[card][1], -card

    return tied[0] if len(tied) == 1 else min(tied, key=cost)
