"""A game ends when no person is still in."""

import pytest

from games.engine.moves import Resign
from games.history.verifier.reading import read_record
from games.history.verifier.verify import differences
from games.models import Game
from games.play import moves
from games.play.jobs import play_bots
from games.play.tables import locked_table
from tests.games.history.conftest import play_out, record_of
from tests.games.play.test_stakes import time_out
from tests.support.callers import ok, person
from tests.support.games import Match

pytestmark = pytest.mark.django_db


def faults(record):
    return [str(difference) for difference in differences(read_record(record))]


def last_events(record):
    return [event.get("reason", event["type"]) for event in record["events"][-2:]]


def as_older_releases_did(monkeypatch):
    monkeypatch.setattr(moves, "_has_lost_its_people", lambda table, state: False)


def test_the_last_person_to_resign_ends_it_and_the_bots_are_placed_by_their_totals():
    ana, luis = person(), person()
    match = Match(ana, luis, bots=["easy"] * 3, rules={"chinchon": -25})
    match.play_until(lambda view: view["hands_scored"])
    assert match.resign(ana)["status"] == "playing"
    view = match.resign(luis)

    totals = [player["total"] for player in view["players"][2:]]
    places = [1 + sum(other < total for other in totals) for total in totals]
    assert [player["place"] for player in view["players"]] == [5, 4, *places]
    assert (view["status"], view["you"]["place"]) == ("finished", 4)
    assert match.notices(ana)[-1] == "game_over"
    assert Game.objects.get(bot_due_at=None, expires_at=None).id == match.id
    record = record_of(match)
    assert (record["format_version"], last_events(record)) == (2, ["resigned", "no_people"])
    assert faults(record) == []


def test_a_forfeit_leaves_a_game_to_the_people_who_are_still_in():
    match = Match(person(), person(), bots=["easy"] * 2, on_timeout="forfeit")
    time_out(match)
    assert match.view()["status"] == "playing"


def test_the_showdown_that_puts_the_last_person_out_is_followed_by_no_deal():
    match = Match(person(), bots=["easy"] * 7, rules={"limit": 30, "chinchon": -25})
    while match.view()["status"] == "playing":
        match.pass_turn()

    record = record_of(match)
    assert last_events(record) == ["showdown", "no_people"]
    assert faults(record) == []
    sheet = ok(match.players[0].get(f"{match.path}sheet/"))
    assert {hand["outcome"] for hand in sheet["hands"]} == {"scored"}


def test_only_such_a_game_has_the_new_version():
    left, ended = Match(person(), bots=["easy"]), Match(person(), bots=["easy"] * 2)
    for match in (left, ended):
        match.resign(match.players[0])

    assert record_of(left)["format_version"] == 1
    assert "format_version is 2" in faults(record_of(left) | {"format_version": 2})[0]
    assert "format_version is 1" in faults(record_of(ended) | {"format_version": 1})[0]


def test_a_record_cannot_end_so_while_a_person_is_in():
    match = Match(person(), bots=["easy"] * 2)
    match.resign(match.players[0])
    record = record_of(match)
    record["players"][2]["username"] = "luis"
    assert "seat 2 is still in" in faults(record)[0]


def test_a_record_in_which_bots_played_on_still_verifies(monkeypatch):
    match = Match(person(), bots=["medium"] * 2, rules={"hands": 1})
    with monkeypatch.context() as patch:
        as_older_releases_did(patch)
        match.resign(match.players[0])
        record = record_of(play_out(match))
    assert (record["format_version"], last_events(record)[0]) == (1, "showdown")
    assert faults(record) == []


def test_a_game_that_was_stored_with_only_bots_left_ends(monkeypatch):
    match = Match(person(), bots=["medium"] * 2)
    with monkeypatch.context() as patch, locked_table(match.id) as table:
        as_older_releases_did(patch)
        moves.make_move(table, table.seats[0], Resign())
    assert match.view()["status"] == "playing"

    play_bots.run()
    record = record_of(match)
    assert (last_events(record)[1], record["players"][0]["place"]) == ("no_people", 3)
    assert faults(record) == []
