"""The bookkeeping between hands: totals, who is out, re-entry, the dealer, winners and places.

It needs no cards, so a score pad for a real table uses it just as a game does.

>>> from games.engine.rules import TRADITIONAL
>>> after = Standings.new(3, dealer=0).score_hand(TRADITIONAL, {0: -10, 1: 101, 2: 30})
>>> after.seats_in, after.result, after.next_hand().dealer
((0, 2), None, 2)
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from .rules import Rules

MOST_SEATS = 8
SEAT_COUNTS = range(2, MOST_SEATS + 1)
MAX_HANDS = 200
MAX_VOID_HANDS_IN_A_ROW = 3
NO_PEOPLE = "no_people"


class Result(NamedTuple):
    """`reason` is chinchon, limit, hands, win_at, left, stalled, max_hands or no_people."""

    winners: tuple[int, ...]
    places: tuple[int, ...]
    reason: str

    def to_dict(self) -> dict[str, Any]:
        return {"winners": list(self.winners), "places": list(self.places), "reason": self.reason}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Result":
        return cls(tuple(data["winners"]), tuple(data["places"]), data["reason"])


@dataclass(frozen=True, slots=True)
class Standings:
    """Tuples are indexed by seat, except `left`: the seats that left, in the order they did."""

    totals: tuple[int, ...]
    reentries_used: tuple[int, ...]
    over_in_hand: tuple[int | None, ...]
    left: tuple[int, ...] = ()
    dealer: int = 0
    hand_number: int = 1
    hands_scored: int = 0
    void_hands_in_a_row: int = 0
    result: Result | None = None

    @classmethod
    def new(cls, seats: int, dealer: int = 0) -> "Standings":
        if seats not in SEAT_COUNTS or not 0 <= dealer < seats:
            raise ValueError(f"no game has {seats} seats and dealer {dealer}")
        return cls((0,) * seats, (0,) * seats, (None,) * seats, dealer=dealer)

    def is_out(self, seat: int) -> bool:
        return self.over_in_hand[seat] is not None or seat in self.left

    @property
    def seats_in(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.totals)) if not self.is_out(seat))

    def in_order_from(self, first: int) -> tuple[int, ...]:
        """The seats still in, in order of play, starting at `first` or the next one after it."""
        seats = len(self.totals)
        order = (seat % seats for seat in range(first, first + seats))
        return tuple(seat for seat in order if not self.is_out(seat))

    def seat_after(self, seat: int) -> int:
        following = (seat + 1) % len(self.totals)
        return self.in_order_from(following)[0] if self.is_out(following) else following

    def next_hand(self) -> "Standings":
        """Passes the deal. Call it after a scored or void hand that left no `result`."""
        return replace(self, dealer=self.seat_after(self.dealer), hand_number=self.hand_number + 1)

    def score_hand(self, rules: Rules, points: Mapping[int, int]) -> "Standings":
        """Adds a hand's points, given for exactly the seats still in."""
        if sorted(points) != list(self.seats_in):
            raise ValueError(f"points are needed for seats {self.seats_in} and no other")
        totals = {seat: self.totals[seat] + points[seat] for seat in points}
        if rules.win_at is not None and min(totals.values()) <= rules.win_at:
            return self.record_hand(totals, out=(), reentered=())._finish("win_at")
        over = {seat for seat, total in totals.items() if total > rules.limit}
        stayed = [total for seat, total in totals.items() if seat not in over]

        reason = None
        if len(stayed) < 2:
            reason = "limit"
        elif rules.hands is not None and self.hands_scored + 1 >= rules.hands:
            reason = "hands"
        elif self.hand_number >= MAX_HANDS:
            reason = "max_hands"

        back = {s for s in over if not reason and self.reentries_used[s] < rules.reentries}
        totals |= {seat: max(stayed) for seat in back}
        scored = self.record_hand(totals, over - back, back)
        return scored._finish(reason) if reason else scored

    def record_hand(
        self, totals: Mapping[int, int], out: Collection[int], reentered: Collection[int]
    ) -> "Standings":
        """Writes down the outcome of a hand and decides nothing."""
        return replace(
            self,
            totals=tuple(totals.get(seat, total) for seat, total in enumerate(self.totals)),
            reentries_used=tuple(
                used + (seat in reentered) for seat, used in enumerate(self.reentries_used)
            ),
            over_in_hand=tuple(
                self.hand_number if seat in out else hand
                for seat, hand in enumerate(self.over_in_hand)
            ),
            hands_scored=self.hands_scored + 1,
            void_hands_in_a_row=0,
        )

    def win_by_chinchon(self, seat: int) -> "Standings":
        """Ends the game. The hand is not scored."""
        self._require_in(seat)
        return self._finish("chinchon", champion=seat)

    def void_hand(self) -> "Standings":
        voided = replace(self, void_hands_in_a_row=self.void_hands_in_a_row + 1)
        if voided.void_hands_in_a_row >= MAX_VOID_HANDS_IN_A_ROW:
            return voided._finish("stalled")
        return voided._finish("max_hands") if self.hand_number >= MAX_HANDS else voided

    def leave(self, seat: int) -> "Standings":
        """A resignation or a forfeit."""
        self._require_in(seat)
        after = replace(self, left=(*self.left, seat))
        return after._finish("left") if len(after.seats_in) < 2 else after

    def end_without_people(self) -> "Standings":
        return self._finish(NO_PEOPLE)

    def ranking(self, champion: int | None = None) -> tuple[int, ...]:
        """Each seat's place, if the game ended now."""

        def rank(seat: int) -> tuple[int, ...]:
            if seat == champion:
                return (0,)
            if seat in self.left:
                return (3, -self.left.index(seat))
            hand = self.over_in_hand[seat]
            return (1, self.totals[seat]) if hand is None else (2, -hand, self.totals[seat])

        ranks = [rank(seat) for seat in range(len(self.totals))]
        return tuple(1 + sum(other < own for other in ranks) for own in ranks)

    def _require_in(self, seat: int) -> None:
        if seat not in self.seats_in:
            raise ValueError(f"seat {seat} is not in the game")

    def _finish(self, reason: str, champion: int | None = None) -> "Standings":
        places = self.ranking(champion)
        winners = tuple(seat for seat, place in enumerate(places) if place == 1)
        return replace(self, result=Result(winners, places, reason))
