"""Tournaments whose tables deal several hands at once."""

import pytest

from games.play import work
from tests.games.pages.support import visitor
from tests.games.play.test_series import end_with
from tests.games.tournaments.helpers import Cup
from tests.support.callers import ok, person

pytestmark = pytest.mark.django_db


def test_a_table_gives_its_points_once_when_its_last_hand_ends():
    cup = Cup("league", 2, at_once=2).start()
    [table] = cup.open_tables()
    first, second = cup.match(table).hands
    end_with(first, (0, 400))
    assert (cup.read()["at_once"], cup.open_tables()) == (2, [table])
    assert cup.page in visitor(second.players[0]).get(f"/games/{second.id}/").text
    second.play_to_the_end()
    assert cup.read()["status"] == "finished"
    assert [(row["username"], row["points"], row["played"]) for row in cup.rows("standings")] == [
        (table["players"][0], 1, 1),
        (table["players"][1], 0, 1),
    ]


def test_a_play_off_is_one_hand():
    cup = Cup("knockout", 2, at_once=2).start()
    assert ok(cup.rule(cup.open_tables()[0], [1, 1]))
    view = cup.match(cup.open_tables()[0]).view()
    assert (view["series"], view["rules"]["hands"]) == (None, 1)


def test_withdrawing_after_the_first_hand_leaves_the_others_and_the_rest_play_on():
    cup = Cup("knockout", 3, seats=3, at_once=2).start()
    match = cup.match(cup.open_tables()[0])
    match.hands[0].play_to_the_end()
    ok(match.players[0].post(f"{cup.path}leave/"))
    cup.catch_up()
    series = match.view()["series"]
    assert (series["left"], series["status"]) == ([0], "playing")


def test_cancelling_the_tournament_cancels_every_hand():
    cup = Cup("league", 2, at_once=3).start()
    match = cup.match(cup.open_tables()[0])
    ok(cup.organiser.post(f"{cup.path}cancel/"))
    cup.catch_up()
    assert [hand.view()["status"] for hand in match.hands] == ["cancelled"] * 3


@pytest.mark.parametrize("terms", [{"turn_seconds": 60}, {"in_person": True}])
def test_it_is_refused_live_and_in_person(terms):
    body = {"name": "Fiestas", "format": "league", "at_once": 6, **terms}
    assert list(ok(person().post("tournaments/", body), 400)["errors"]) == ["at_once"]


def test_an_entrant_pays_for_every_hand_but_can_always_afford_it(monkeypatch):
    charges = []
    monkeypatch.setattr(
        type(work.WORK), "spend_by", lambda rate, user, cost=1: charges.append(cost)
    )
    Cup("league", 1)
    Cup("league", 1, at_once=6)
    work.charge_for_seats(person().user, 126 * 8)
    plain, six, largest = (cost for cost in charges if cost > 1)
    assert six == 6 * plain
    assert largest < work.WORK.count


def test_the_estimate_goes_by_visits():
    def seconds(**terms):
        body = {"format": "knockout", "players": 8, **terms}
        return ok(person().post("tournament-lengths/", body))["seconds"]

    assert seconds(at_once=2) < seconds(at_once=6) < seconds() / 4
