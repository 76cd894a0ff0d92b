"""What the scores of a hand are worth to a seat, given the totals.

Worth is the change in the chance of winning the game, expressed in points of lead. Early in a game
a point is worth about a point; near the limit, the one that puts a player out is worth many.
"""

from functools import lru_cache
from math import exp, inf, sqrt

from games.engine.standings import MAX_HANDS
from games.engine.view import View

from .memory import rival_seats

# The model of a game: it lasts as long as the room under the limit allows, and luck grows with
# the square root of the hands to come.
POINTS_A_HAND = 8
LUCK_A_HAND = 12
ROOM_A_REENTRY = 20

TYPICAL_LOSS = 15
LEAST_CHANCE_A_POINT = 0.002
MOST_WORTH = 150
# The share of worth that is plain points, so that a decided game is still played sensibly.
PLAIN_SHARE = 0.1
LEAD_OF_A_WIN = 100


class Stakes:
    """`rooms` are points left under the limit and `lives` are re-entries, this seat's first.

    A room as large as `goal` wins at once.
    """

    def __init__(
        self, rooms: tuple[int, ...], lives: tuple[int, ...], hands_left: int, goal: float = inf
    ) -> None:
        self.rooms, self._lives, self._hands_left = list(rooms), lives, hands_left
        self._goal = goal
        self._worths: dict[tuple[int, int], float] = {}
        self.chance = self._chance(self.rooms, self._hands_left)
        swing = self.chance_after(0, TYPICAL_LOSS) - self.chance_after(TYPICAL_LOSS, 0)
        self._chance_a_point = max(swing / (2 * TYPICAL_LOSS), LEAST_CHANCE_A_POINT)
        self.win = self._in_points(1, LEAD_OF_A_WIN)

    def worth(self, mine: int, theirs: int) -> float:
        """The worth of a hand in which this seat scores `mine` and every rival `theirs`."""
        if (worth := self._worths.get((mine, theirs))) is None:
            worth = self._in_points(self.chance_after(mine, theirs), theirs - mine)
            self._worths[mine, theirs] = worth
        return worth

    def chance_after(self, mine: int, theirs: int) -> float:
        rooms = [room - theirs for room in self.rooms]
        rooms[0] = self.rooms[0] - mine
        return self._chance(rooms, self._hands_left - 1)

    def ends_in_a_win(self, mine: int, theirs: int) -> bool:
        ends = self._hands_left == 1 or max(self.rooms[1:]) < theirs
        ends = ends or self.rooms[0] - mine >= self._goal
        return ends and self.chance_after(mine, theirs) == 1

    def _chance(self, rooms: list[int], hands_left: int) -> float:
        stayed = [room for room in rooms if room >= 0]
        if len(stayed) < 2 or not hands_left or max(rooms) >= self._goal:
            return (rooms[0] == max(rooms)) / rooms.count(max(rooms))
        if rooms[0] < 0 and not self._lives[0]:
            return 0
        strengths = [
            room + ROOM_A_REENTRY * lives
            if room >= 0
            else min(stayed) + ROOM_A_REENTRY * (lives - 1)
            for room, lives in zip(rooms, self._lives, strict=True)
            if room >= 0 or lives
        ]
        hands = min(hands_left, 1 + sum(strengths) / len(strengths) / POINTS_A_HAND)
        spread = LUCK_A_HAND * sqrt(hands)
        return 1 / sum([exp((strength - strengths[0]) / spread) for strength in strengths])

    def _in_points(self, chance: float, lead: int) -> float:
        points = max(-MOST_WORTH, min(MOST_WORTH, (chance - self.chance) / self._chance_a_point))
        return (1 - PLAIN_SHARE) * points + PLAIN_SHARE * lead


# Totals stand still during a hand, so its moves can share the work.
_stakes = lru_cache(maxsize=256)(Stakes)


def stakes_of(view: View) -> Stakes:
    assert view.seat is not None
    rules, seats = view.rules, (view.seat, *rival_seats(view))
    return _stakes(
        tuple(rules.limit - view.totals[seat] for seat in seats),
        tuple(rules.reentries - view.reentries_used[s] if len(seats) > 2 else 0 for s in seats),
        rules.hands - view.hands_scored if rules.hands else MAX_HANDS,
        inf if rules.win_at is None else rules.limit - rules.win_at,
    )
