"""Everyone meets everyone once, by the circle method."""

from collections.abc import Sequence

from games.tournaments.formats.fixtures import Fixture, round_of


def round_count(players: int) -> int:
    return players - 1 + players % 2


def all_rounds(players: Sequence[int]) -> list[Fixture]:
    circle: list[int | None] = [*players, *[None] * (len(players) % 2)]
    fixtures = []
    for number in range(1, len(circle)):
        facing = [(circle[seat], circle[-1 - seat]) for seat in range(len(circle) // 2)]
        fixtures += round_of(number, ([one for one in pair if one is not None] for pair in facing))
        circle.insert(1, circle.pop())
    return fixtures
