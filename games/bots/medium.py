"""The medium bot: it remembers the cards seen and looks one draw ahead."""

from collections.abc import Sequence

from games.engine.cards import Card, cards_in, distinct, minus, with_card, with_twins, without_card
from games.engine.melds import solver_for
from games.engine.moves import Discard, Draw, Move
from games.engine.view import View

from .geometry import geometry_for
from .memory import Events, recall, throwable_after_taking, unseen_by
from .plain import lowest_close

LOOSE_CARD_COST = 5
CLOSING_BONUS = 20


def medium_move(view: View, events: Events) -> Move:
    solver = solver_for(view.rules)
    if view.phase == "draw":
        return Draw("discard" if _wants_discard(view, events) else "stock")
    if view.closes:
        return lowest_close(view)
    spare = [card for card in view.throwable if not solver.deck.wilds >> card & 1]
    return Discard(_Lookahead(view, events).best_discard(view.hand, spare or view.throwable))


def _wants_discard(view: View, events: Events) -> bool:
    solver, top = solver_for(view.rules), view.discards[-1]
    eight = with_card(view.hand, top)
    if solver.deck.wilds >> top & 1:
        return True
    if view.may_close and solver.closes(eight, throwable_after_taking(view)):
        return True
    ahead = _Lookahead(view, events)
    return (
        ahead.cost_after_discard(eight) < ahead.mean_cost(view.hand)
        and ahead.best_discard(eight, distinct(eight & ~solver.deck.wilds)) != top
    )


class _Lookahead:
    """Judges seven cards by the mean, over the unseen cards, of the best hand after one draw."""

    def __init__(self, view: View, events: Events) -> None:
        self._solver, self._geometry = solver_for(view.rules), geometry_for(view.rules)
        deck = self._solver.deck
        memory = recall(view, events)
        unseen = unseen_by(view, memory)
        self._stock = memory.recycled & unseen or unseen
        # Wild cards cost many points when loose, but are never worth throwing, so costs skip them.
        self._naturals = deck.mask & ~deck.wilds
        self._by_value: dict[int, int] = {}
        for card in cards_in(self._stock & self._naturals):
            value = deck.values[card]
            self._by_value[value] = with_card(self._by_value.get(value, 0), card)
        self._costs: dict[int, float] = {}

    def best_discard(self, eight: int, cards: Sequence[Card]) -> Card:
        """The best of `cards` that breaks no meld. A meld of four or more may give up a card."""
        melded = {card: self._solver.most_melded(without_card(eight, card)) for card in cards}
        most = max(melded.values())
        spare = [card for card in cards if melded[card] >= most - (most > 3)]
        return min(spare, key=lambda card: (self.mean_cost(without_card(eight, card)), -card))

    def mean_cost(self, seven: int) -> float:
        outs = (with_twins(self._geometry.outs(seven)) | ~self._naturals) & self._stock
        total = sum([self.cost_after_discard(with_card(seven, card)) for card in cards_in(outs)])
        # Cards that meld nothing differ only in their points, so one stands for all its equals.
        covers = (0, *self._solver.covers(seven))
        for equals in self._by_value.values():
            if idle := equals & ~outs:
                eight = with_card(seven, (idle & -idle).bit_length() - 1)
                total += idle.bit_count() * min([self._cost(minus(eight, c)) for c in covers])
        return total / self._stock.bit_count()

    def cost_after_discard(self, eight: int) -> float:
        covers = self._solver.covers(eight) or (0,)
        return min([self._cost(minus(eight, cover)) for cover in covers])

    def _cost(self, loose: int) -> float:
        """The cost of these loose cards, once the one with the most points is discarded."""
        if (cost := self._costs.get(loose)) is None:
            solver, kept = self._solver, loose
            if naturals := cards_in(loose & self._naturals):
                kept = without_card(kept, max(naturals, key=solver.deck.values.__getitem__))
            cost = solver.points(kept & self._naturals) + LOOSE_CARD_COST * kept.bit_count()
            cost = self._costs[loose] = cost - CLOSING_BONUS * solver.may_close_with(kept)
        return cost
