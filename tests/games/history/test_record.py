import json
import random

import pytest

from games.history.verifier.reading import read_record
from games.history.verifier.verify import differences
from games.play import moves
from games.play.tables import locked_table
from tests.games.engine.helpers import random_rules
from tests.games.history.conftest import play_out, record_of
from tests.support.callers import Caller, ok, person, refusal
from tests.support.games import Match

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


def test_a_record_is_the_whole_game_and_the_same_for_everyone(finished):
    record, view = record_of(finished), finished.view()
    for key in ("id", "status", "winners", "version", "seed", "seed_hash"):
        assert record[key] == view[key]
    assert record["rules"] | {"decks": 1, "starter_cards": 7, "win_at": None} == view["rules"]
    assert "decks" not in record["rules"]
    assert [p["total"] for p in record["players"]] == [p["total"] for p in view["players"]]
    deal = record["events"][1]
    assert (
        len({*deal["hands"][0], *deal["hands"][1], deal["discard_top"], *deal["stock_order"]}) == 40
    )
    assert record == record_of(finished, Caller()) == record_of(finished, finished.players[1])


@pytest.mark.parametrize("route", ["record", "replay"])
def test_hidden_cards_wait_for_the_end(route):
    match = Match(person(), person(), person())
    match.resign(match.players[0])
    unstarted = Match(person(), seats=2)
    for game in (match, unstarted):
        assert refusal(game.players[0].get(f"{game.path}{route}/")) == (409, "game_not_finished")
    ok(unstarted.players[0].post(f"{unstarted.path}leave/"))
    assert refusal(Caller().get(f"{unstarted.path}{route}/")) == (409, "game_not_finished")


@pytest.mark.parametrize("route", ["record", "replay"])
def test_a_private_game_is_only_for_its_players(route):
    match = Match(private=True)
    for _ in ("before the end", "after it"):
        for stranger in (Caller(), person()):
            assert refusal(stranger.get(f"{match.path}{route}/")) == (404, "not_found")
        play_out(match, trouble=1)
    ok(match.players[1].get(f"{match.path}{route}/"))


def test_a_cancelled_game_has_a_record_that_verifies():
    match = Match()
    with locked_table(match.id) as table:
        while not table.game.is_over:
            moves.time_out(table)
    record = record_of(match)
    assert (record["status"], record["winners"]) == ("cancelled", [])
    assert differences(read_record(record)) == []


def test_standing_orders_leave_no_trace():
    match = Match()
    absent = match.on_turn
    ok(absent.put(f"{match.path}orders/", {"hand_number": 1}))
    match.resign(absent)
    assert any(event.get("auto") == "orders" for event in match.events(absent))
    for caller in (*match.players, Caller()):
        assert "orders" not in json.dumps(record_of(match, caller))
    assert differences(read_record(record_of(match))) == []


@pytest.mark.parametrize("seed", range(8))
def test_games_under_any_rules_verify(seed):
    rng = random.Random(seed)
    match = Match(
        *(person() for _ in range(2 + seed % 3)),
        rules=random_rules(rng, hands=2).to_dict(),
        on_timeout="forfeit" if seed == 5 else "autoplay",
        nonce="año",
    )
    record = record_of(play_out(match, rng, trouble=0.15))
    assert record["nonces"][0] == "año"
    assert differences(read_record(record)) == []
