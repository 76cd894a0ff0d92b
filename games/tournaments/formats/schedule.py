"""What a tournament plays next."""

import random

from games.tournaments.formats import knockout, league, swiss
from games.tournaments.formats.fixtures import (
    KNOCKOUT,
    LEAGUE,
    Fixture,
    Progress,
    round_of,
    table_sizes,
)


def next_fixtures(progress: Progress, seed: int) -> list[Fixture]:
    """Empty while tables are being played. If it is empty and all are done, play is over."""
    if progress.format == KNOCKOUT and (play_offs := knockout.play_offs(progress)):
        return play_offs
    players, number = survivors(progress), progress.last_round + 1
    if len(players) < 2 or not all(fixture.done for fixture in progress.fixtures):
        return []
    drawn = random.Random(seed).sample(players, len(players))
    if progress.format == LEAGUE:
        return league.all_rounds(drawn) if number == 1 else []
    if progress.format == KNOCKOUT:
        return round_of(number, knockout.next_round(progress, drawn if number == 1 else players))
    return round_of(number, swiss.next_round(progress, drawn)) if number <= progress.rounds else []


def survivors(progress: Progress) -> list[int]:
    return knockout.survivors(progress) if progress.format == KNOCKOUT else progress.active


def plan(kind: str, players: int, seats: int, rounds: int | None = None) -> list[list[int]]:
    """The size of each table of each round, if nobody withdraws."""
    if kind == KNOCKOUT:
        return knockout.round_sizes(players, seats)
    count = league.round_count(players) if kind == LEAGUE else rounds or swiss.usual_rounds(players)
    return [table_sizes(players, seats)] * count
