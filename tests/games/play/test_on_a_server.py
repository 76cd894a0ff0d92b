"""What only a real server shows: races, sockets, crashes and the passing of time."""

import json
import threading
import time
from collections import Counter
from contextlib import suppress
from datetime import datetime

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.support.callers import Caller, ok, sign_up
from tests.support.games import DRAW, Match
from tests.support.server import at_once, wait_for


def outcomes(responses):
    return Counter(response.json().get("code", response.status_code) for response in responses)


def next_event(socket):
    while "number" not in (message := json.loads(socket.recv(timeout=20))):
        pass
    return message


def events_until(socket, version):
    events = [next_event(socket)]
    while events[-1]["number"] < version:
        events.append(next_event(socket))
    return events


@pytest.fixture
def match(server):
    return Match(sign_up(server), sign_up(server))


def test_of_five_joins_at_once_for_one_seat_one_succeeds(server):
    match, rivals = Match(sign_up(server), seats=2), [sign_up(server) for _ in range(5)]

    joins = at_once(lambda rival: rival.post(f"{match.path}join/"), rivals)
    assert outcomes(joins) == {200: 1, "table_full": 4}


def test_of_eight_draws_at_once_one_succeeds(match):
    draws = at_once(lambda player: match.move(player, DRAW), [match.on_turn] * 8)

    assert outcomes(draws) == {201: 1, "wrong_phase": 7}
    assert match.view()["stock"] == 24


def test_one_key_six_times_at_once_is_one_move_or_one_game(match):
    player = match.on_turn

    def post(path, body):
        headers = {"Idempotency-Key": path}
        return at_once(lambda _: ok(player.post(path, body, headers=headers), 201), range(6))

    assert {view["version"] for view in post(f"{match.path}moves/", DRAW)} == {3}
    assert len({view["id"] for view in post("games/", {"seats": 2})}) == 1


def test_a_socket_that_reconnects_with_after_misses_and_repeats_nothing(server, match):
    player, received = match.players[0], []
    playing = threading.Thread(target=match.play_until, args=[lambda view: view["version"] > 80])
    playing.start()
    while playing.is_alive() or len(received) < match.view()["version"]:
        if len(received) < match.view()["version"]:
            with server.socket(f"{match.path}?after={len(received)}", player.token) as socket:
                received += [next_event(socket)]

    assert received == match.events(player)


def test_each_socket_hears_its_own_side_of_each_move_as_it_happens(server, match):
    mover, other = match.on_turn, match.off_turn
    with (
        server.socket(match.path, mover.token) as own,
        server.socket(match.path, other.token) as opposite,
        server.socket(match.path) as spectating,
    ):
        sockets = {mover: own, other: opposite, Caller(server=server): spectating}
        heard = {caller: events_until(socket, 2) for caller, socket in sockets.items()}
        drawn = ok(match.move(mover, DRAW), 201)["you"]["drawn"]
        for caller, socket in sockets.items():
            assert [*heard[caller], next_event(socket)] == match.events(caller)
            assert match.events(caller)[-1].get("card") == (drawn if caller is mover else None)


def test_a_socket_follows_its_owners_seat_and_not_whoever_takes_it(server):
    match = Match(sign_up(server), sign_up(server), seats=3)
    leaver, joiner = match.players[1], sign_up(server)
    with (
        server.socket(match.path, leaver.token) as left,
        server.socket(match.path, joiner.token) as joined,
    ):
        ok(leaver.post(f"{match.path}leave/"))
        ok(joiner.post(f"{match.path}join/"))
        ok(sign_up(server).post(f"{match.path}join/"))

        assert "hand" not in events_until(left, 2)[1]
        assert set(events_until(joined, 2)[1]["hand"]) == set(match.view(joiner)["you"]["hand"])


def test_sockets_are_refused_to_strangers_wrong_tokens_and_bad_addresses(server, match):
    private = Match(sign_up(server), seats=2, private=True)
    refused = [
        (private.path, None, "404"),
        (private.path, match.players[0].token, "404"),
        (match.path, "chn_wrong", "401"),
        (f"{match.path}?after=x", None, "400"),
        ("games/AAAAAAAA/", None, "404"),
        ("nothing/", None, "404"),
    ]
    for path, token, status in refused:
        with pytest.raises(InvalidStatus, match=status), server.socket(path, token):
            pass


def test_a_cookie_counts_only_from_the_sites_own_origin_and_a_token_from_any(server, match):
    player = match.players[0]
    cookie = player.site_cookie()

    def sees_a_hand(token=None, **headers):
        with server.socket(match.path, token, **headers) as socket:
            return "hand" in events_until(socket, 2)[1]

    assert sees_a_hand(Cookie=cookie, Origin=server.url)
    assert sees_a_hand(player.token, Origin="https://example.org")
    assert not sees_a_hand(Cookie=cookie)
    assert not sees_a_hand(Cookie=cookie, Origin=f"http://127.0.0.1:{server.port + 1}")


def test_killing_the_server_loses_no_acknowledged_move_nor_a_bots_turn(own_server):
    match = Match(sign_up(own_server), bots=["hard"], rules={"limit": 500, "chinchon": -10})
    player, acknowledged = match.players[0], []

    def play():
        with suppress(httpx.TransportError):
            while True:
                match.play_until(lambda view: view["turn"] == 0)
                acknowledged.append(match.play_move())

    for count in (6, 14):
        playing = threading.Thread(target=play)
        playing.start()
        wait_for(lambda count=count: len(acknowledged) >= count)
        own_server.kill()
        playing.join()
        own_server.start()

    log = match.events(player)
    assert [event["number"] for event in log] == list(range(1, len(log) + 1))
    for view in acknowledged:
        if drawn := view["you"]["drawn"]:
            assert log[view["version"] - 1]["card"] == drawn
    assert len(log) >= acknowledged[-1]["version"]
    assert wait_for(lambda: match.view()["turn"] == 0)


def test_a_deadline_is_applied_by_the_server_and_time_down_is_given_back(own_server):
    match = Match(sign_up(own_server), sign_up(own_server), turn_seconds=10)
    before = datetime.fromisoformat(match.view()["deadline"])
    own_server.kill()
    time.sleep(3)
    own_server.start()

    def given_back():
        deadline = datetime.fromisoformat(match.view()["deadline"])
        return (deadline - before).total_seconds() >= 3 and deadline

    deadline = wait_for(given_back)
    timeout = wait_for(lambda: match.events(after=2))[0]
    assert timeout["type"] == "timed_out"
    assert datetime.fromisoformat(timeout["at"]) >= deadline
