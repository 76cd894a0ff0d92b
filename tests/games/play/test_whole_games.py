"""Games played from the deal to the end, through the API."""

import pytest

from games.engine.log import rebuild
from games.engine.rules import PRESETS
from games.play.view import stored_events
from tests.support.callers import person, sign_up
from tests.support.games import Match


@pytest.mark.parametrize("preset", PRESETS)
def test_a_stored_log_rebuilds_the_stored_snapshot(db, preset):
    match = Match(person(), person(), bots=["easy"], preset=preset, rules={"limit": 30})
    view = match.play_to_the_end()

    assert view["status"] == "finished"
    assert [seat.place for seat in match.table.seats] == [p["place"] for p in view["players"]]
    assert rebuild(event for _, _, event in stored_events(match.id)) == match.table.state
    assert [event["number"] for event in match.events()] == list(range(1, view["version"] + 1))


@pytest.mark.sqlite
@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_program_plays_a_traditional_game_against_a_bot_that_thinks(server, level):
    view = Match(sign_up(server), bots=[level]).play_to_the_end()

    assert view["status"] == "finished"
    assert view["winners"]
