"""A tournament follows the corrections on its pads, or says that it cannot."""

from datetime import timedelta

import pytest
from django.db.models import F

from games.tournaments.models import Entrant, Tournament
from tests.games.tournaments.helpers import Cup, told
from tests.support.accounts import browser_of
from tests.support.callers import Caller, ok

pytestmark = pytest.mark.django_db


def room(kind="knockout", count=4, **terms):
    names = "\n".join(f"Ana {number}" for number in range(count))
    return Cup(kind, in_person=True, names=names, preset="tradicional", **terms).start()


def read(table):
    return ok(Caller().get(f"scorepads/{table['pad_key']}/"))


def write(cup, table, *hands):
    for points in hands:
        ok(Caller().post(f"scorepads/{table['pad_key']}/hands/", {"points": points}), 201)
    cup.catch_up()


def finish(cup, *tables):
    """The first player wins."""
    for table in tables:
        write(cup, table, [2, 45], [2, 60])


def mend(cup, table, points):
    """The last hand."""
    path = f"scorepads/{table['pad_key']}/hands/{read(table)['hands'][-1]['id']}/"
    ok(Caller().put(path, {"points": points}))
    cup.catch_up()


def now(cup, table):
    return next(one for one in cup.rows("pairings") if one["id"] == table["id"])


def champions():
    return [*Entrant.objects.filter(won=True).values_list("name", flat=True)]


def test_a_game_that_is_not_over_after_all_takes_back_the_final():
    cup = room()
    first, second = cup.open_tables()
    finish(cup, first, second)
    assert cup.read()["round"] == 2
    mend(cup, first, [2, 6])
    assert (cup.read()["round"], cup.open_tables()) == (1, [first])
    write(cup, first, [99, 1])
    [final] = cup.open_tables()
    assert final["players"] == [first["players"][1], second["players"][0]]
    finish(cup, final)
    assert champions() == [first["players"][1]]
    assert (read(first)["not_taken"], told(cup.organiser)) == (None, [])


@pytest.mark.parametrize("kind", ["knockout", "swiss", "league"])
@pytest.mark.sqlite
def test_a_last_game_that_is_not_over_after_all_has_no_champion_yet(kind):
    cup = room(kind, 2)
    [table] = cup.open_tables()
    finish(cup, table)
    mend(cup, table, [2, 6])
    assert (cup.read()["status"], champions()) == ("playing", [])
    write(cup, table, [99, 1])
    assert (cup.read()["status"], champions()) == ("finished", table["players"][1:])


@pytest.mark.parametrize("kind", ["swiss", "league"])
@pytest.mark.sqlite
def test_a_drawn_round_stands_and_the_next_waits_for_the_game_that_goes_on(kind):
    cup = room(kind, **{"rounds": 3} if kind == "swiss" else {})
    first, second = cup.open_tables()
    finish(cup, first, second)
    drawn = cup.open_tables()
    mend(cup, first, [2, 6])
    assert cup.open_tables() == [first, *drawn]
    finish(cup, *drawn)
    assert cup.open_tables() == [first]
    write(cup, first, [99, 1])
    assert now(cup, first)["places"] == [2, 1]
    finish(cup, *cup.open_tables())
    assert cup.read()["status"] == "finished"


def test_no_latecomer_enters_while_a_played_out_swiss_waits_for_an_earlier_game():
    cup = room("swiss", rounds=2)
    first, second = cup.open_tables()
    finish(cup, first, second)
    last_round = cup.open_tables()
    mend(cup, first, [2, 6])
    finish(cup, *last_round)
    assert cup.organiser.post(f"{cup.path}entrants/", {"names": "Eva"}).status_code == 409


def test_a_play_off_goes_with_the_tie_that_called_for_it():
    cup = room(count=2)
    [table] = cup.open_tables()
    write(cup, table, [101, 101])
    assert [one["play_off"] for one in cup.open_tables()] == [1]
    mend(cup, table, [1, 10])
    assert cup.rows("pairings") == [table]


def test_a_final_that_has_begun_is_kept_and_both_are_told():
    cup = room()
    first, second = cup.open_tables()
    finish(cup, first, second)
    [final] = cup.open_tables()
    write(cup, final, [1, 20])
    mend(cup, first, [2, 6])
    write(cup, first, [1, 5])
    assert (cup.open_tables(), now(cup, first)["places"]) == ([final], [1, 2])
    assert read(first)["not_taken"] == now(cup, first)["pad_not_taken"] == "too_late"
    [notice] = cup.organiser.read_all("notifications/")
    assert (notice["type"], notice["details"]["table"]) == ("tournament_pad", 1)
    browser = browser_of(cup.organiser.user)
    assert "table 1, round 1" in browser.get("/notifications/").text
    assert "Its score pad says otherwise" in browser.get(notice["url"]).text

    write(cup, first, [99, 1])
    assert read(first)["not_taken"] is None
    assert cup.open_tables()[0]["players"][0] == first["players"][1]


def test_a_ruling_stands_and_the_pad_says_so_until_they_agree():
    cup = room("swiss")
    table, blank = cup.open_tables()
    finish(cup, table)
    for one in (table, blank):
        ok(cup.rule(one, [2, 1]))
    cup.catch_up()
    assert [read(one)["not_taken"] for one in (table, blank)] == ["ruled", None]
    assert told(cup.organiser) == []
    finish(cup, blank)
    assert (read(blank)["not_taken"], now(cup, blank)["places"]) == ("ruled", [2, 1])
    assert told(cup.organiser) == ["pad"]
    ok(cup.rule(blank, [1, 2]))
    assert read(blank)["not_taken"] is None


def test_the_code_opens_the_last_pad_for_its_hour_and_a_later_change_is_reported():
    cup = room(count=2)
    [table] = cup.open_tables()
    finish(cup, table)
    assert browser_of().get(table["table_url"]).url == f"/scorepad/{table['pad_key']}/"
    Tournament.objects.update(ended_at=F("ended_at") - timedelta(minutes=61))
    assert "This tournament is over" in browser_of().get(table["table_url"]).text
    mend(cup, table, [120, 1])
    assert (read(table)["not_taken"], told(cup.organiser)) == ("too_late", ["pad"])
    assert champions() == table["players"][:1]


def test_a_correction_does_not_bring_back_someone_who_was_removed():
    cup = room("swiss", 3, seats=3, rounds=2)
    [table] = cup.open_tables()
    write(cup, table, [1, 20, 30])
    cup.remove(table["players"][0])
    write(cup, table, [1, 90, 90])
    mend(cup, table, [2, 90, 90])
    assert now(cup, table)["places"] == [3, 1, 2]


def test_its_pad_offers_the_first_dealer_and_not_names_or_rules():
    table, browser = room().open_tables()[0], browser_of()
    page = f"/scorepad/{table['pad_key']}/"
    assert f"{page}settings/" not in browser.get(page).text
    assert browser.post(f"{page}dealer/", {"seat": "1"}).url == page
    assert browser.post(f"{page}dealer/", {"seat": "2"}).status_code == 400
    assert browser.post(f"/scorepad/{table['pad']}/dealer/", {"seat": "0"}).status_code == 403
    assert read(table)["dealer"] == 1
