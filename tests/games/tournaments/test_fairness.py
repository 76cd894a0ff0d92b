"""Byes, seating, absences and removals, through the API."""

import re

import pytest
from django.core.cache import cache

from accounts.auth import access
from games.tournaments.formats import knockout
from games.tournaments.formats.fixtures import in_order
from games.tournaments.models import Entrant
from tests.games.tournaments.helpers import Cup, told
from tests.support.accounts import browser_of
from tests.support.callers import ok

pytestmark = pytest.mark.django_db


def room(kind, count, **terms):
    names = "\n".join(f"Ana {number}" for number in range(count))
    return Cup(kind, in_person=True, names=names, **terms).start()


def rule_the_round(cup):
    tables = cup.open_tables()
    for table in tables:
        ok(cup.rule(table, [*range(1, len(table["players"]) + 1)]))
    return tables


def page_of(cup, part=""):
    cup.catch_up()
    cache.clear()
    return browser_of(cup.organiser.user).get(cup.page + part).text


def joined_columns(cup):
    return [bool(one) for one in re.findall(r'<div( class="joined")?>\s*<h3>', page_of(cup))]


def test_nine_at_tables_of_three_spread_the_winners():
    cup = room("knockout", 9, seats=3)
    winners = {table["players"][0] for table in rule_the_round(cup)}
    assert sorted(len(winners & {*table["players"]}) for table in cup.open_tables()) == [1, 2]


def test_five_for_two_seats_all_play_a_semi_final():
    cup = room("knockout", 5)
    assert page_of(cup, "sheets/").count("<code>") == 2
    for tables in (1, 2, 1):
        assert joined_columns(cup) == [True, True, False]
        assert len(rule_the_round(cup)) == tables
    assert [one["round"] for one in cup.rows("pairings") if one["result"] == "bye"] == [1, 1, 1]
    assert [rank for _, rank, _ in cup.ranks()] == [1, 2, 3, 3, 5]


@pytest.mark.parametrize(("count", "seats", "old_rounds"), [(5, 2, 1), (5, 2, 2), (9, 3, 2)])
def test_one_that_was_drawn_by_an_earlier_release_plays_on(monkeypatch, count, seats, old_rounds):
    with monkeypatch.context() as earlier:
        earlier.setattr(knockout, "next_round", lambda _, players: in_order(players, seats))
        cup = room("knockout", count, seats=seats)
        for _ in range(old_rounds - 1):
            rule_the_round(cup)
        drawn = cup.rows("pairings")
    while rule_the_round(cup):
        assert not joined_columns(cup)[0]
    assert [one["players"] for one in cup.rows("pairings")[: len(drawn)]] == [
        one["players"] for one in drawn
    ]
    assert (cup.read()["status"], Entrant.objects.filter(won=True).count()) == ("finished", 1)


def test_the_absent_are_in_no_play_off_and_do_not_go_on():
    cup = room("knockout", 6, seats=3)
    first, second = cup.open_tables()
    ok(cup.rule(first, [1, None, None]))
    ok(cup.rule(second, [1, 2, 3]))
    [final] = cup.open_tables()
    assert {*final["players"]} == {first["players"][0], *second["players"][:2]}
    assert cup.rows("pairings")[0]["absent"] == first["players"][1:]


def test_the_absent_get_no_point_until_a_correction_says_that_they_played():
    cup = room("swiss", 3, seats=3, rounds=1)
    [table] = cup.open_tables()
    ok(cup.rule(table, [1, None, None]))
    assert [points for _, _, points in cup.ranks()] == [2, 0, 0]
    form = page_of(cup, f"tables/{table['id']}/")
    assert len(re.findall(r'value="absent"[^>]*checked', form)) == 2
    ok(cup.rule(table, [1, 2, 2]))
    assert [points for _, _, points in cup.ranks()] == [2, 0.5, 0.5]


@pytest.mark.parametrize("kind", ["league", "swiss"])
@pytest.mark.parametrize("how", ["removed", "suspended", "left and suspended"])
def test_a_leader_who_is_put_out_is_last_and_wins_nothing(kind, how):
    cup = Cup(kind, 4, turn_seconds=30, **{"rounds": 3} if kind == "swiss" else {}).start()
    name, leader = next(iter(cup.players.items()))
    for _ in range(2):
        for table in cup.open_tables():
            level = name not in table["players"]
            ok(cup.rule(table, [1 if level or one == name else 2 for one in table["players"]]))
        cup.catch_up()
        cup.let_pass(seconds=21)
    if how == "left and suspended":
        ok(leader.post(f"{cup.path}leave/"))
    if how == "removed":
        cup.remove(name)
    else:
        access.suspend(leader.user)
    for table in cup.open_tables():
        ok(cup.rule(table, [1, 1]))
    assert cup.read()["status"] == "finished"
    assert cup.ranks()[-1] == (name, 4, 2)
    winners = Entrant.objects.filter(won=True).values_list("user__username", flat=True)
    assert {*winners} == {one for one, rank, _ in cup.ranks() if rank == 1}
    assert not leader.user.inbox.notifications.filter(type="tournament_won").exists()


def test_a_correction_of_the_final_crowns_nobody_who_was_removed():
    cup = room("knockout", 3, seats=3)
    cup.remove(removed := cup.open_tables()[0]["players"][0])
    [final] = cup.open_tables()
    for places in ([None, 1, 2], [1, 3, 2]):
        ok(cup.rule(final, places))
    assert [name for name, _, _ in cup.ranks()] == [*final["players"][:0:-1], removed]
    assert Entrant.objects.get(won=True).name == final["players"][2]


def test_the_winner_of_a_walkover_is_told_so():
    cup = Cup(players=4).start()
    table = cup.open_tables()[0]
    ok(cup.rule(table, [None, 1]))
    cup.catch_up()
    absent, winner = map(cup.players.get, table["players"])
    assert told(absent) == told(winner) == ["ruling"]
    for player, won in ((absent, False), (winner, True)):
        browser = browser_of(player.user)
        for page in ("/notifications/", f"/games/{table['game']}/"):
            assert ("by walkover" in browser.get(page).text) == won
