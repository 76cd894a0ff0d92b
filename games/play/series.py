"""A series of hands played at once, as read from its games' rows.

The table's own game stands for the whole series: its status, its end and its seats' results are
those of the series. Only its cards, log and clock are those of the first hand.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from games.engine.rules import Rules
from games.engine.shuffle import seed_hash
from games.engine.snapshot import from_snapshot
from games.engine.standings import Standings
from games.engine.state import State
from games.models import Game, Status


def hand_rules(chosen: Rules) -> Rules:
    return replace(chosen.for_hands(1), reentries=0)


@dataclass(frozen=True)
class Hand:
    number: int
    game: Game

    @property
    def id(self) -> str:
        return self.game.id

    @cached_property
    def state(self) -> State | None:
        """None while the table is open."""
        if self.game.snapshot is None:
            return None
        return from_snapshot(hand_rules(Rules.from_dict(self.game.rules)), self.game.snapshot)

    @property
    def status(self) -> str:
        return self.state.status if self.state else self.game.status

    @property
    def turn(self) -> int | None:
        return self.state.turn if self.state else None

    @property
    def points(self) -> tuple[int, ...] | None:
        return self.state.totals if self.state and self.status == Status.FINISHED else None


class Series:
    def __init__(self, games: Iterable[Game], seats: int) -> None:
        ordered = sorted(games, key=lambda game: game.series_position)
        self.hands = [Hand(number, game) for number, game in enumerate(ordered, 1)]
        self.game = ordered[0]
        self.id = self.game.id
        self._seats = seats

    @property
    def seed_hashes(self) -> list[str]:
        later = (seed_hash(bytes.fromhex(seed)) for seed in self.game.later_seeds or ())
        return [self.game.seed_hash, *later]

    @property
    def unfinished(self) -> list[Hand]:
        return [hand for hand in self.hands if hand.status == Status.PLAYING]

    @property
    def status(self) -> str:
        """Rows may be read a moment apart, and a result must not be given with a hand missing."""
        return Status.PLAYING if self.unfinished else self.game.status

    def waiting_for(self, user_id: int) -> list[Hand]:
        return [hand for hand in self.hands if hand.game.waiting_for_id == user_id]

    @property
    def totals(self) -> tuple[int, ...]:
        ended = [hand.points for hand in self.hands if hand.points]
        return tuple(sum(points[seat] for points in ended) for seat in range(self._seats))

    @property
    def left(self) -> tuple[int, ...]:
        """In the order of leaving. A hand that has ended does not know who left afterwards."""
        known = (hand.state.standings.left for hand in self.hands if hand.state)
        return max(known, key=len, default=())

    @property
    def places(self) -> tuple[int | None, ...]:
        if self.status != Status.FINISHED:
            return (None,) * self._seats
        return replace(Standings.new(self._seats), totals=self.totals, left=self.left).ranking()

    @property
    def winners(self) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if place == 1]
