"""The network's inputs for the seven cards left by each discard: their melds, and their outs.

Inputs are scaled to be near 1. scripts/trainer/features.h computes the same ones in the same order.
"""

from games.engine.cards import (
    FIRST_COPIES,
    HAND_SIZE,
    SUIT_SIZE,
    Card,
    cards_in,
    distinct,
    mask_of,
    minus,
    with_card,
    without_card,
)
from games.engine.melds import Solver

from .geometry import geometry_for
from .reading import Reading

# (cards melded, points melded, the cards), so that the best cover sorts last.
Cover = tuple[int, int, int]


class Prospects:
    """`chinchon` says how much a run of seven is worth at this point of the game."""

    def __init__(self, solver: Solver, eight: int, reading: Reading, chinchon: float) -> None:
        self._solver, self._eight, self._reading, self._chinchon = solver, eight, reading, chinchon
        self._geometry, self._deck = geometry_for(solver.rules), solver.deck
        covers = [*self._covers(eight, 0), (0, 0, 0)]
        # By card: the bit that the hand loses when it is thrown. Covers without that bit remain.
        self._thrown = {card: eight ^ without_card(eight, card) for card in distinct(eight)}
        self._cover_without = {
            card: next(cover for cover in covers if not cover[2] & thrown)
            for card, thrown in self._thrown.items()
        }
        self._with_out = [
            (out, covers)
            for out in cards_in(self._geometry.outs(eight) & reading.unseen)
            if (covers := self._covers(with_card(eight, out), with_card(eight, out) ^ eight))
        ]
        stock, values, wilds = reading.stock, self._deck.values, self._deck.wilds
        # By card: how readily it would meld with two cards yet to be drawn.
        self._solo = {
            card: 100 * sum([stock[a] * stock[b] for a, b in self._geometry.partners[card]])
            for card in cards_in(eight)
        }
        self._dearest_first = sorted(cards_in(eight & ~wilds), key=lambda c: (-values[c], -c))
        self._low = self._worth_at_most(solver.rules.close_max)
        # The seven-card hands overlap, so these are asked for again and again.
        self._pair_outs: dict[int, int] = {}
        self._known_chances = {0: (0.0, 0.0)}

    def loose(self, card: Card) -> int:
        """The cards left loose once `card` is gone."""
        return minus(self._eight ^ self._thrown[card], self._cover_without[card][2])

    def outs(self, card: Card) -> int:
        """The unseen cards that would meld more cards, once `card` is gone."""
        melded = self._cover_without[card][0]
        return mask_of(
            out
            for out, covers in self._with_out
            if any(size > melded and not cover & self._thrown[card] for size, _, cover in covers)
        )

    def without_dearest(self, loose: int) -> int:
        """What stays loose after the obvious discard. A wild card goes last."""
        for card in self._dearest_first:
            if loose >> card & 1:
                if drawn := loose & ~self._eight & ~self._deck.wilds & FIRST_COPIES:
                    new, values = drawn.bit_length() - 1, self._deck.values
                    if (values[new], new) > (values[card], card):
                        return loose ^ drawn
                return without_card(loose, card)
        return loose & self._deck.wilds if loose & ~self._deck.wilds else loose & loose - 1

    def inputs(self, card: Card) -> list[float]:
        """For the seven cards other than `card`."""
        deck, seven, cover = self._deck, self._eight ^ self._thrown[card], self._cover_without[card]
        loose = minus(seven, cover[2])
        naturals = sorted(cards_in(loose & ~deck.wilds), key=self._dearest_first.index)
        lowest = deck.values[naturals[-1]] if naturals else 0
        if loose & deck.wilds:
            lowest = self._solver.rules.wild_value
        return [
            *[cover[0] == size for size in range(3, HAND_SIZE + 1)],
            self._solver.may_close_with(loose),
            (seven & deck.wilds).bit_count(),
            (loose & deck.wilds).bit_count(),
            deck.points(self.without_dearest(loose)) / 20,
            min(lowest, 12) / 5,
            *self._next_draw(card, cover),
            *self._loose_cards(loose, naturals),
            *self._long_runs(seven),
        ]

    def _covers(self, cards: int, needed: int) -> list[Cover]:
        points = self._deck.points
        found = [
            (cover.bit_count(), points(cover), cover)
            for cover in self._solver.covers(cards)
            if cover & needed == needed and cover.bit_count() <= HAND_SIZE
        ]
        found.sort(reverse=True)
        return found

    def _worth_at_most(self, points: int) -> int:
        values = self._deck.values
        return mask_of([card for card in self._deck.cards if values[card] <= points])

    def _chances(self, cards: int) -> tuple[float, float]:
        """The chances that one of these is the next stock card, and the next discard on offer."""
        if (chances := self._known_chances.get(cards)) is None:
            stock, offer, drawn, offered = self._reading.stock, self._reading.offer, 0.0, 0.0
            for card in cards_in(cards & self._reading.unseen):
                drawn += stock[card]
                offered += offer[card]
            chances = self._known_chances[cards] = drawn, offered
        return chances

    def _follow_up(self, left: int, out: Card) -> float:
        """The chance that, after drawing `out`, the next draw melds two of the cards `left`."""
        if (outs := self._pair_outs.get(left)) is None:
            outs = self._pair_outs[left] = self._geometry.outs(left)
        return self._chances(outs & ~(1 << out))[0]

    def _next_draw(self, card: Card, now: Cover) -> list[float]:
        solver, reading, points = self._solver, self._reading, self._deck.points
        thrown, melded = self._thrown[card], now[0]
        seven = self._eight ^ thrown
        loose = minus(seven, now[2])
        loose_points, closers, outs = points(loose), 0, 0
        reach, follow = [0.0] * 5, [0.0, 0.0]  # by cards melded, from three up
        offered = gain = follow_low = follow_offered = long_run = 0.0
        for out, covers in self._with_out:
            for cover in covers:
                if not cover[2] & thrown:
                    break
            else:
                continue
            if cover[:2] <= now[:2]:
                continue
            size, chance, offer = cover[0], reading.stock[out], reading.offer[out]
            left = minus(with_card(seven, out), cover[2])
            kept = self.without_dearest(left)
            gain += chance * (loose_points - points(kept))
            if solver.may_close_with(kept):
                closers |= 1 << out
                if size == HAND_SIZE and cover[2] in solver.melds(cover[2]):
                    long_run += chance + offer
            if size > melded:
                outs += 1
                offered += offer
                reach[size - 3] += chance
                if size <= 4:
                    then = self._follow_up(left, out)
                    follow[size - 3] += chance * then
                    follow_offered += offer * then
                    if left & self._low:
                        follow_low += chance * then
        if solver.may_close_with(loose):
            closers = reading.unseen
        elif loose.bit_count() <= solver.rules.close_loose_cards:
            spare = solver.rules.close_max - points(self.without_dearest(loose))
            closers |= self._worth_at_most(spare)
        return [
            *[4 * chance for chance in reach],
            *(outs / 6, 4 * offered, gain / 4),
            *[3 * chance for chance in self._chances(closers)],
            *[30 * chance for chance in (*follow, follow_low, follow_offered)],
            *(8 * long_run, 8 * long_run * self._chinchon),
        ]

    def _loose_cards(self, loose: int, naturals: list[Card]) -> list[float]:
        reading, deck = self._reading, self._deck
        each: list[float] = []
        laid_off = strays = stray_points = stray_solo = stray_danger = 0.0
        for card in naturals:
            outs = self._geometry.outs_through(card, loose) & reading.unseen
            price, solo, danger = deck.values[card] / 10, self._solo[card], reading.melds[card]
            each += (price, 6 * self._chances(outs)[0], solo, 2 * danger)
            laid_off += price * reading.extends[card]
            if not outs & ~deck.wilds:
                strays += 0.5
                stray_points += price / 2
                stray_solo += solo / 2
                stray_danger += danger
        low = (loose & self._low & ~deck.wilds).bit_count()
        padding = [0.0] * 4 * (HAND_SIZE - len(naturals))
        return [laid_off, low, strays, stray_points, stray_solo, stray_danger, *each, *padding]

    def _long_runs(self, seven: int) -> list[float]:
        """How likely the chinchones are that lack two cards, and those that lack three."""
        ways = [0.0, 0.0]
        for suit, runs in enumerate(self._geometry.chinchones):
            if (seven >> SUIT_SIZE * suit & 4095).bit_count() < 4:
                continue
            for run in runs:
                if 2 <= len(missing := cards_in(run & ~seven)) <= 3:
                    chance = 1.0
                    for card in missing:
                        chance *= 20 * self._reading.stock[card]
                    ways[len(missing) - 2] += chance
        return [*ways, ways[0] * self._chinchon, ways[1] * self._chinchon]
