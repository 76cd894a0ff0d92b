"""Ranks, and the tie-breaks behind them."""

from collections import defaultdict
from dataclasses import dataclass

from games.tournaments.formats.fixtures import KNOCKOUT, POINT, Progress, points, points_against
from games.tournaments.formats.schedule import survivors


@dataclass(frozen=True)
class Standing:
    entrant: int
    rank: int
    points: float
    # Against those who have the same points.
    head_to_head: float
    rivals_points: float
    played: int
    # The last round in which they had a table, done or not.
    round: int


def standings(progress: Progress) -> list[Standing]:
    """The best first. Those who share a rank are in order of entry."""
    totals, left = points(progress), set(survivors(progress))
    group = {one: (one in progress.expelled, totals[one]) for one in progress.entrants}
    level: defaultdict[tuple[bool, int], set[int]] = defaultdict(set)
    for entrant in progress.entrants:
        level[group[entrant]].add(entrant)
    direct, rivals, played = (dict.fromkeys(progress.entrants, 0) for _ in range(3))
    reached = dict.fromkeys(progress.entrants, (0, 0))
    for fixture in (fixture for fixture in progress.fixtures if not fixture.play_off):
        for one in fixture.players:
            place = None if one in fixture.absent else fixture.placed.get(one)
            reached[one] = fixture.round, place or len(fixture.players)
            if fixture.done and not fixture.is_bye:
                direct[one] += points_against(fixture, one, level[group[one]])
                rivals[one] += sum(totals[rival] for rival in fixture.players if rival != one)
                played[one] += one not in fixture.absent

    def order(one: int) -> tuple[int, ...]:
        if one in left and (len(left) == 1 or progress.format == KNOCKOUT):
            return (0,)
        tier = 2 if one in progress.expelled else 1
        if progress.format == KNOCKOUT:
            return tier, -reached[one][0], reached[one][1]
        return tier, -totals[one], -direct[one], -rivals[one]

    ranks: dict[tuple[int, ...], int] = {}
    return [
        Standing(
            entrant=one,
            rank=ranks.setdefault(order(one), position),
            points=totals[one] / POINT,
            head_to_head=direct[one] / POINT,
            rivals_points=rivals[one] / POINT,
            played=played[one],
            round=reached[one][0],
        )
        for position, one in enumerate(sorted(progress.entrants, key=order), 1)
    ]
