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
from games.tournaments.formats.fixtures import Fixture, Progress, round_of, settled
from games.tournaments.formats.fixtures import in_order as fill_tables
from games.tournaments.formats.standings import standings

SIZES = range(2, 65)
KINDS = [("league", 2), *((kind, n) for kind in ("swiss", "knockout") for n in SEAT_COUNTS)]


def in_order(fixtures):
    return sorted(fixtures, key=lambda one: (one.round, one.number, one.play_off))


def played_out(
    kind, seats, count, *, mishaps, rounds=None, fixtures=(), check=lambda progress, new: None
):
    """Results come at random, with ties. With `mishaps`, so do absences and withdrawals."""
    chance = random.Random(f"{kind} {seats} {count} {mishaps}")
    rounds = rounds or swiss.usual_rounds(count)
    progress = Progress(kind, seats, rounds, range(count), set(), fixtures, expelled=set())
    rate = chance.choice([0.02, 0.1, 0.5]) * mishaps

    def played(fixture):
        if fixture.done:
            return fixture
        cancelled = chance.random() < rate / 2
        order = [
            None
            if cancelled or one in progress.withdrawn or chance.random() < rate
            else chance.randint(1, len(fixture.players) + 1)
            for one in fixture.players
        ]
        return settled(fixture, order)

    def some_go():
        for one in (one for one in progress.active if chance.random() < rate / 2):
            progress.withdrawn.add(one)
            progress.expelled.update([one] * chance.randint(0, 1))

    for _ in range(40):
        if not (new := schedule.next_fixtures(progress, chance.getrandbits(32))):
            return progress
        check(progress, new)
        some_go()
        progress = replace(progress, fixtures=in_order([*progress.fixtures, *map(played, new)]))
        some_go()
    raise AssertionError("it does not end")


def check_round(progress, new):
    if new[0].play_off:
        assert all(1 <= one.play_off <= 3 and len(one.players) > 1 for one in new)
        this_round = [one for one in progress.fixtures if one.round == progress.last_round]
        absent = {player for one in this_round for player in one.absent}
        assert all(absent.isdisjoint(one.players) for one in new)
        return
    for number in {one.round for one in new}:
        sizes = [len(one.players) for one in new if one.round == number]
        seated = [player for one in new if one.round == number for player in one.players]
        assert len(seated) == len(set(seated)), "someone is at two tables"
        if (progress.format, progress.seats) == ("knockout", 2):
            assert len(sizes).bit_count() == 1
            assert max(sizes) == 2
        else:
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
        check_the_spread(progress, new)


def check_the_spread(progress, new):
    last = [one for one in progress.fixtures if (one.round, one.play_off) == (new[0].round - 1, 0)]
    place = {player: at for one in last for player, at in one.placed.items()}
    for level in set(place.values()) if progress.seats > 2 else ():
        counts = [sum(place[player] == level for player in one.players) for one in new]
        assert max(counts) - min(counts) <= 1


def check_who_went_on(progress, seated):
    last = [one for one in progress.fixtures if one.round == progress.last_round]
    assert seated <= {player for one in last for player in one.players}
    for table in (one for one in last if not one.play_off):
        on = seated & set(table.players)
        own = [one for one in last if one.number == table.number]
        room = ceil(len(table.players) / 2)
        assert len(on) <= (room if table.places else 0)
        absent = {player for one in own for player in one.absent}
        assert not on & absent
        if all(one.places for one in own) and not progress.withdrawn & set(table.players):
            assert len(on) == min(room, len(table.players) - len(absent))
        for fixture in (one for one in own if one.places):
            out = set(fixture.players) - on - progress.withdrawn - absent
            placed = fixture.placed
            assert all(placed[a] <= placed[b] for a in on & placed.keys() for b in out)


def score(table, player, rivals):
    placed = table.placed
    return sum(
        Fraction(1 + (placed[rival] > placed[player]) - (placed[rival] < placed[player]), 2)
        for rival in placed
        if rival != player and rival in rivals and player not in table.absent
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
            return (2,)
        stayed = player not in progress.expelled
        if progress.format == "knockout":
            last = tables[player][-1]
            present = last.places and player not in last.absent
            return stayed, last.round, -(last.placed[player] if present else len(last.players))
        level = {one for one in points if points[one] == points[player]} - set(
            progress.expelled if stayed else set(points) - progress.expelled
        )
        direct = sum(score(one, player, level) for one in tables[player])
        met = [rival for one in tables[player] for rival in one.players if rival != player]
        return stayed, points[player], direct, sum(points[rival] for rival in met)

    merits = {player: merit(player) for player in tables}
    for row in rows:
        assert row.rank == 1 + sum(other > merits[row.entrant] for other in merits.values())
    assert not progress.expelled & set(left)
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


def all_played(progress):
    """After its next round, which everyone finishes in the order of their seats."""
    new = schedule.next_fixtures(progress, 1)
    done = [settled(one, range(1, len(one.players) + 1)) for one in new]
    return replace(progress, fixtures=[*progress.fixtures, *done])


def test_a_knock_out_for_two_gives_all_its_byes_in_the_first_round():
    for count in SIZES:
        fixtures = played_out("knockout", 2, count, mishaps=False).fixtures
        assert {one.round for one in fixtures if len(one.players) == 1} <= {1}


@pytest.mark.parametrize(("seats", "count"), [(4, 16), (4, 32), (3, 18), (4, 64)])
def test_those_who_go_on_from_one_table_part(seats, count):
    progress = all_played(Progress("knockout", seats, 0, range(count)))
    again = meetings(schedule.next_fixtures(progress, 0)).keys() & meetings(progress.fixtures)
    assert not again


def test_a_withdrawal_gives_the_neighbour_a_bye_and_keeps_the_bracket():
    progress = all_played(Progress("knockout", 2, 0, range(16)))
    a, b, c, d, e, f, g, h = (one.players[0] for one in progress.fixtures)
    progress = all_played(replace(progress, withdrawn={b}))
    assert [one.players for one in progress.fixtures[8:]] == [[c, d], [e, f], [g, h], [a]]
    assert [one.players for one in schedule.next_fixtures(progress, 0)] == [[a, c], [e, g]]


@pytest.mark.parametrize("seats", SEAT_COUNTS)
def test_a_knock_out_that_began_with_the_fewest_tables_plays_on(seats):
    """As those did that 0.3.0 stored."""
    for count in SIZES:
        first = round_of(1, fill_tables(range(count), seats))
        first = [settled(one, range(1, len(one.players) + 1)) for one in first]
        ended = played_out(
            "knockout", seats, count, mishaps=False, fixtures=first, check=check_round
        )
        check_standings(ended)
        assert len(schedule.survivors(ended)) == 1
        assert {one.round for one in ended.fixtures if len(one.players) == 1} <= {1, 2}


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
