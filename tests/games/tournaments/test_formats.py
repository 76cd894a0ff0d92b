"""Whole tournaments of every size, held to the rules by checks that share no code with them."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import ceil

import pytest

from games.engine.standings import SEAT_COUNTS
from games.tournaments.formats import schedule, swiss
from games.tournaments.formats.fixtures import Fixture, Progress, as_places
from games.tournaments.formats.standings import standings

SIZES = range(2, 65)
KINDS = [("league", 2), *((kind, n) for kind in ("swiss", "knockout") for n in SEAT_COUNTS)]


def in_order(fixtures):
    return sorted(fixtures, key=lambda one: (one.round, one.number, one.play_off))


def played_out(kind, seats, count, *, mishaps, rounds=None, check=lambda progress, new: None):
    """Results come at random, with ties. With `mishaps`, so do withdrawals and cancellations."""
    chance = random.Random(f"{kind} {seats} {count} {mishaps}")
    progress = Progress(kind, seats, rounds or swiss.usual_rounds(count), range(count), set())
    rate = chance.choice([0.02, 0.1, 0.5]) * mishaps

    def settled(fixture):
        if fixture.done:
            return fixture
        order = [
            None if one in progress.withdrawn else chance.randint(1, len(fixture.players) + 1)
            for one in fixture.players
        ]
        cancelled = chance.random() < rate / 2
        return replace(fixture, done=True, places=None if cancelled else as_places(order))

    for _ in range(40):
        if not (new := schedule.next_fixtures(progress, chance.getrandbits(32))):
            return progress
        check(progress, new)
        progress.withdrawn.update(one for one in range(count) if chance.random() < rate / 2)
        progress = replace(progress, fixtures=in_order([*progress.fixtures, *map(settled, new)]))
        progress.withdrawn.update(one for one in range(count) if chance.random() < rate / 2)
    raise AssertionError("it does not end")


def check_round(progress, new):
    if new[0].play_off:
        assert all(1 <= one.play_off <= 3 and len(one.players) > 1 for one in new)
        return
    for number in {one.round for one in new}:
        sizes = [len(one.players) for one in new if one.round == number]
        seated = [player for one in new if one.round == number for player in one.players]
        assert len(seated) == len(set(seated)), "someone is at two tables"
        assert len(sizes) == ceil(len(seated) / progress.seats)
        assert max(sizes) - min(sizes) <= 1
        assert not set(seated) & progress.withdrawn
        if progress.format != "knockout":
            assert sorted(seated) == progress.active
    assert new[0].round == progress.last_round + 1
    if progress.format == "swiss":
        byes = Counter(one.players[0] for one in progress.fixtures if len(one.players) == 1)
        for bye in (one.players[0] for one in new if len(one.players) == 1):
            assert not byes[bye] or all(byes[one] for one in progress.active)
    if progress.format == "knockout" and progress.fixtures:
        check_who_went_on(progress, set(seated))


def check_who_went_on(progress, seated):
    last = [one for one in progress.fixtures if one.round == progress.last_round]
    assert seated <= {player for one in last for player in one.players}
    for table in (one for one in last if not one.play_off):
        on = seated & set(table.players)
        own = [one for one in last if one.number == table.number]
        room = ceil(len(table.players) / 2)
        assert len(on) <= (room if table.places else 0)
        if all(one.places for one in own) and not progress.withdrawn & set(table.players):
            assert len(on) == room
        for fixture in (one for one in own if one.places):
            out = set(fixture.players) - on - progress.withdrawn
            placed = fixture.placed
            assert all(placed[a] <= placed[b] for a in on & placed.keys() for b in out)


def score(table, player, rivals):
    placed = table.placed
    return sum(
        Fraction(1 + (placed[rival] > placed[player]) - (placed[rival] < placed[player]), 2)
        for rival in placed
        if rival != player and rival in rivals
    )


def check_standings(progress):
    rows, seats = standings(progress), progress.seats
    tables = {one: [] for one in progress.entrants}
    for table in (one for one in progress.fixtures if not one.play_off):
        for player in table.players:
            tables[player].append(table)
    points = {
        player: sum(
            score(one, player, one.players) * Fraction(seats - 1, len(one.players) - 1)
            if len(one.players) > 1
            else (seats - 1) * (progress.format != "league")
            for one in own
        )
        for player, own in tables.items()
    }
    assert {row.entrant: row.points for row in rows} == pytest.approx(points)
    left = schedule.survivors(progress)

    def merit(player):
        if left == [player]:
            return (1000,)
        if progress.format == "knockout":
            last = tables[player][-1]
            return last.round, -last.placed.get(player, len(last.players))
        level = {one for one in points if points[one] == points[player]}
        direct = sum(score(one, player, level) for one in tables[player])
        met = [rival for one in tables[player] for rival in one.players if rival != player]
        return points[player], direct, sum(points[rival] for rival in met)

    merits = {player: merit(player) for player in tables}
    for row in rows:
        assert row.rank == 1 + sum(other > merits[row.entrant] for other in merits.values())
    if progress.format == "knockout" and left:
        assert [row.entrant for row in rows if row.rank == 1] == left


@pytest.mark.parametrize(("kind", "seats"), KINDS)
def test_every_size_ends_and_obeys_the_rules(kind, seats):
    for count in SIZES:
        # Each size has its mishaps at every other table size, and a league both ways.
        for mishaps in (False, True) if kind != "swiss" else [(count + seats) % 2 == 0]:
            progress = played_out(kind, seats, count, mishaps=mishaps, check=check_round)
            check_standings(progress)
            if not mishaps:
                sizes = [len(one.players) for one in progress.fixtures if not one.play_off]
                planned = schedule.plan(kind, count, seats)
                assert sorted(sizes) == sorted(size for tables in planned for size in tables)
                assert schedule.survivors(progress)


def meetings(fixtures):
    return Counter(frozenset(pair) for one in fixtures for pair in combinations(one.players, 2))


def test_in_a_league_everyone_meets_everyone_once():
    for count in SIZES:
        met = meetings(schedule.next_fixtures(Progress("league", 2, 0, range(count)), count))
        assert met == Counter(map(frozenset, combinations(range(count), 2)))


def can_be_seated(players, sizes, allowed):
    if not players:
        return True
    return any(
        allowed(table := (players[0], *others))
        and can_be_seated([p for p in players if p not in table], sizes - Counter([size]), allowed)
        for size in sizes
        for others in combinations(players[1:], size - 1)
    )


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_swiss_repeats_a_meeting_only_when_no_seating_avoids_it(seats):
    forced = []

    def check(progress, new):
        check_round(progress, new)
        met, may_rest = meetings(progress.fixtures), progress.fewest_byes(progress.active)

        def allowed(table):
            pairs = map(frozenset, combinations(table, 2))
            return met.keys().isdisjoint(pairs) and (len(table) > 1 or table[0] in may_rest)

        if meetings(new).keys() & met.keys():
            forced.append(new)
            sizes = Counter(len(one.players) for one in new)
            assert not can_be_seated(progress.active, sizes, allowed)

    for count in range(2, 17 if seats > 2 else 13):
        played_out(
            "swiss", seats, count, mishaps=False, rounds=min(count, 24 // seats), check=check
        )
    assert forced


@pytest.mark.parametrize(("seats", "count"), [(2, 32), (2, 64), (4, 64)])
def test_in_a_swiss_those_on_equal_points_meet(seats, count):
    progress = Progress("swiss", seats, 2, range(count))
    places = range(1, seats + 1)
    first = [replace(one, places=places, done=True) for one in schedule.next_fixtures(progress, 1)]
    place = {player: at for one in first for player, at in one.placed.items()}
    for table in schedule.next_fixtures(replace(progress, fixtures=first), 2):
        assert len({place[player] for player in table.players}) == 1


@pytest.mark.parametrize("seats", [2, 3])
def test_a_swiss_parts_people_who_block_each_other_when_points_allow(seats):
    progress = Progress("swiss", seats, 1, range(6), blocks=[(0, 1)])
    for seed in range(20):
        assert frozenset([0, 1]) not in meetings(schedule.next_fixtures(progress, seed))


def test_after_three_level_play_offs_the_earlier_entrant_wins():
    progress = Progress(
        "knockout", 3, 0, [4, 7, 9], (), [Fixture(1, 1, [9, 4, 7], 0, [1, 3, 1], True)]
    )
    for number in (1, 2, 3):
        [play_off] = schedule.next_fixtures(progress, 0)
        assert (play_off.round, play_off.play_off, play_off.players) == (1, number, [7, 9])
        level = replace(play_off, places=[1, 1], done=True)
        progress = replace(progress, fixtures=[*progress.fixtures, level])
    assert schedule.next_fixtures(progress, 0) == []
    ranked = [(row.entrant, row.rank, row.points) for row in standings(progress)]
    assert ranked == [(7, 1, 1.5), (9, 2, 1.5), (4, 3, 0)]
