"""The medium bot: it remembers the cards seen and looks one draw ahead."""

from collections.abc import Sequence

from games.engine.cards import Card, cards_in, mask_of
from games.engine.melds import Solver, solver_for
from games.engine.moves import Close, Discard, Draw, Move
from games.engine.view import View

LOOSE_CARD_COST = 5
CLOSING_BONUS = 20


class Lookahead:
    """Judges seven cards by the mean, over the unseen cards, of the best hand after one draw."""

    def __init__(self, solver: Solver, unseen: int, card_cost: float, bonus: float) -> None:
        self._solver, self._unseen = solver, cards_in(unseen)
        self._card_cost, self._bonus = card_cost, bonus
        # A loose wild card is dear at a showdown, but it is the last card to part with.
        self._tame = ~solver.deck.wilds

    def cost_after_discard(self, eight: int) -> float:
        return min(self._cost(eight, cover) for cover in (0, *self._solver.covers(eight)))

    def _cost(self, eight: int, cover: int) -> float:
        solver, loose = self._solver, eight ^ cover
        if loose & self._tame:
            loose ^= 1 << max(cards_in(loose & self._tame), key=solver.deck.values.__getitem__)
        cost = solver.points(loose & self._tame) + self._card_cost * loose.bit_count()
        return cost - self._bonus if solver.may_close_with(loose) else cost

    def mean_cost(self, seven: int) -> float:
        total = sum(self.cost_after_discard(seven | 1 << card) for card in self._unseen)
        return total / len(self._unseen)

    def best_discard(self, eight: int, cards: Sequence[Card]) -> tuple[float, Card]:
        spare = [card for card in cards if self._tame >> card & 1] or cards
        return min((self.mean_cost(eight ^ 1 << card), card) for card in spare)


def medium_move(
    view: View, *, card_cost: float = LOOSE_CARD_COST, bonus: float = CLOSING_BONUS
) -> Move:
    solver = solver_for(view.rules)
    seen = view.hand | mask_of(view.discards) | sum(view.picked)
    ahead = Lookahead(solver, solver.deck.mask & ~seen, card_cost, bonus)
    if view.phase == "draw":
        return Draw("discard" if _wants_discard(solver, view, ahead) else "stock")
    if closes := view.closes:
        return Close(min(closes, key=lambda card: (not closes[card].wins, closes[card].points)))
    return Discard(ahead.best_discard(view.hand, view.throwable)[1])


def _wants_discard(solver: Solver, view: View, ahead: Lookahead) -> bool:
    eight = view.hand | 1 << view.discards[-1]
    if view.may_close and solver.closes(eight, cards_in(view.hand)):
        return True
    if solver.deck.wilds >> view.discards[-1] & 1:
        return True
    melds_more = solver.most_melded(eight) > solver.most_melded(view.hand)
    return (
        melds_more
        and ahead.cost_after_discard(eight) < ahead.mean_cost(view.hand)
        and ahead.best_discard(eight, cards_in(eight))[1] != view.discards[-1]
    )
