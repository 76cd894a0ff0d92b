import json
import random
from itertools import pairwise

import pytest

from tests.games.engine.helpers import random_rules
from tests.games.history.conftest import play_out, record_of
from tests.support.callers import Caller, ok, person, refusal
from tests.support.games import Match

pytestmark = pytest.mark.django_db


def frames_of(match, caller):
    hands = ok(caller.get(f"{match.path}replay/"))["hands"]
    pages = (ok(caller.get(f"{match.path}replay/?move={hand['last']}")) for hand in hands)
    return [frame for page in pages for frame in page["frames"]]


def cards_of(player):
    return sorted([*(card for meld in player["melds"] for card in meld), *player["loose"]])


def test_a_frame_shows_what_each_player_saw_at_that_move():
    match, seen = Match(), {}
    while (view := match.view())["status"] == "playing" and len(seen) < 8:
        seen[view["version"]] = [match.view(player) for player in match.players]
        match.play_move()
    play_out(match, trouble=1)
    frames = {frame["event"]["number"]: frame for frame in frames_of(match, Caller())}
    for number, views in seen.items():
        for view, player in zip(views, frames[number]["players"], strict=True):
            for key in ("melds", "loose", "loose_points"):
                assert player[key] == view["you"][key]
            for key in ("stock", "discard_top", "turn", "dealer"):
                assert frames[number][key] == view[key]


@pytest.mark.parametrize("seed", range(4))
def test_under_any_rules_the_frames_are_the_record(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, hands=2).to_dict()
    match = play_out(Match(*(person() for _ in range(2 + seed % 3)), rules=rules), rng, trouble=0.1)
    frames, record = frames_of(match, Caller()), record_of(match)
    assert [frame["event"] for frame in frames] == record["events"][1:]
    for before, frame in pairwise(frames):
        event = frame["event"]
        if event["type"] == "discarded":
            assert cards_of(frame["players"][event["seat"]]) == sorted(event["kept"])
        if event.get("source") == "stock":
            assert before["stock_top"] == event["card"]


def test_only_their_owner_sees_that_standing_orders_played(client):
    match = Match()
    absent, other = match.on_turn, match.off_turn
    ok(absent.put(f"{match.path}orders/", {"hand_number": 1}))
    match.resign(absent)
    assert frames_of(match, absent)[1]["event"]["auto"] == "orders"
    for caller in (other, Caller()):
        assert "auto" not in json.dumps(frames_of(match, caller))
    client.force_login(other.user)
    assert '"auto":' not in client.get(f"/games/{match.id}/replay/").text


def test_a_link_to_no_move_opens_the_nearest(finished, client):
    last = finished.view()["version"]
    for typed, move in [("5", 5), ("-3", 2), ("99999999999", last), ("x", 2), ("9" * 5000, 2)]:
        page = client.get(f"/games/{finished.id}/replay/", {"move": typed})
        opening = page.context["replay"]
        assert opening["move"] == move
        assert move in [frame["event"]["number"] for frame in opening["frames"]]
    assert refusal(Caller().get(f"{finished.path}replay/?move=x")) == (400, "invalid")


def test_the_page_waits_for_the_end(client):
    assert client.get(f"/games/{Match().id}/replay/").status_code == 409
