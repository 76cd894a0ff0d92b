"""A seat's choice as the hard bot sees it, and what each option is worth in points."""

from collections.abc import Sequence

from games.engine.cards import Card, card_of, with_card
from games.engine.melds import Closing, solver_for
from games.engine.view import View

from .memory import Memory, unseen_by
from .network import Network, trained_network
from .prospects import Prospects
from .reading import MOST_RIVALS_LEARNT, Reading
from .stakes import TYPICAL_LOSS, stakes_of

_TYPICAL_CLOSE = 2


class Position:
    """The hand with the card drawn or, before the draw, with the top discard.

    A value is what the rest of this hand is expected to be worth (see `stakes`). Its network
    learnt on one deck and up to four seats, so a larger table's figures are scaled to those.
    """

    def __init__(
        self,
        view: View,
        memory: Memory,
        network: Network | None = None,
        corrections: Sequence[Sequence[float]] = (),
    ) -> None:
        self.view, self.memory, self.solver = view, memory, solver_for(view.rules)
        deck, rules = self.solver.deck, view.rules
        self.eight = with_card(view.hand, view.discards[-1]) if view.phase == "draw" else view.hand
        self.reading = Reading(deck, memory, unseen_by(view, memory), self.eight, corrections)
        self.stakes = stakes_of(view)
        chinchon = self.stakes.win
        if rules.chinchon != "win":
            chinchon = self.stakes.worth(min(rules.chinchon, rules.clean_close), TYPICAL_LOSS)
        self.prospects = Prospects(self.solver, self.eight, self.reading, chinchon / 80)

        self._network = network or trained_network()
        shared = [*self._table_inputs(), *self._rule_inputs(), *self._stake_inputs(chinchon)]
        self._shared_count, self._shared_sums = len(shared), self._network.first.weigh(shared)

    def value_of_stock(self) -> float:
        """The value of leaving the top discard where it is, and drawing."""
        return self._value_without(self.view.discards[-1], True, [0] * 5)

    def value_of_discard(self, card: Card) -> float:
        reading = self.reading
        dangers = [3 * reading.melds[card], 3 * reading.extends[card], 5 * reading.closes[card]]
        is_wild = self.solver.deck.wilds >> card & 1
        return self._value_without(card, False, [*dangers, self._price(card), is_wild])

    def value_of_close(self, closing: Closing) -> float:
        if closing.wins:
            return self.stakes.win
        worths = [self.stakes.worth(closing.points, theirs) / 30 for theirs in (2, 9, 22)]
        return self._value([False, True, closing.points / 20, *worths])

    def _value_without(self, card: Card, draws: bool, thrown: list[float]) -> float:
        loose, points, worth = self.prospects.loose(card), self.solver.points, self.stakes.worth
        caught_now = worth(points(loose), _TYPICAL_CLOSE) / 30
        caught_later = worth(points(self.prospects.without_dearest(loose)), _TYPICAL_CLOSE) / 30
        choice = [draws, False, points(loose) / 20, caught_now, 0, 0, caught_later, *thrown]
        return self._value(choice + self.prospects.inputs(card), self._more_sums(card, draws))

    def _more_sums(self, card: Card, draws: bool) -> int:
        """The first layer's sums for any extra inputs about throwing `card`. `expert` has some."""
        return 0

    def _value(self, inputs: list[float], more_sums: int = 0) -> float:
        sums = self._network.first.weigh(inputs, self._shared_count)
        return self._network.points(self._shared_sums + sums + more_sums)

    def _price(self, card: Card | None) -> float:
        return 0 if card is None else min(self.solver.deck.values[card], 12) / 10

    def _table_inputs(self) -> list[float]:
        rivals, solver = self.memory.rivals, self.solver
        following, picked = rivals[0], [rival.picked.bit_count() for rival in rivals]
        return [
            *(len(rivals) == 2, len(rivals) >= MOST_RIVALS_LEARNT),
            *(min(following.turns, 16) / 6, following.turns == 0, following.turns == 1),
            picked[0] / 2,
            solver.most_melded(following.picked) / 3,
            solver.points(following.picked) / 20,
            *(self._price(following.last), self._price(following.before_last)),
            following.took_last,
            *(sum(sorted(picked)[-MOST_RIVALS_LEARNT:]) / 4, max(picked) / 2),
            sum([self._price(rival.last) for rival in rivals]) / len(rivals),
            self.reading.held_points / 20 - 2,
            self.view.stock / 25 / self.view.rules.decks,
            *(self.memory.recycled != 0, self.view.may_close),
        ]

    def _rule_inputs(self) -> list[float]:
        rules, deck = self.view.rules, self.solver.deck
        return [
            rules.deck == 48,
            deck.wilds.bit_count() / 2 / rules.decks,
            (deck.wilds & self.reading.unseen).bit_count(),
            rules.wild_value / 25 if deck.wilds else 0,
            *((rules.close_loose_cards - 1) / 2, rules.close_loose_cards == 0),
            (rules.close_max - 4) / 4,
            rules.lay_offs == "none",
            (deck.values[card_of(10, 0)] + deck.values[card_of(12, 0)] - 18) / 4,
        ]

    def _stake_inputs(self, chinchon: float) -> list[float]:
        stakes, clean = self.stakes, self.view.rules.clean_close
        ends = [(_TYPICAL_CLOSE, loss) for loss in (5, 15, 35)] + [(clean, TYPICAL_LOSS)]
        return [
            *(min(stakes.rooms[0], 40) / 40, min(*stakes.rooms[1:], 40) / 40),
            *[stakes.worth(*scores) / 30 for end in ends for scores in (end, end[::-1])],
            *(chinchon / 80, stakes.chance),
        ]
