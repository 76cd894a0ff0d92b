"""`wait=` on events and notifications, against real servers."""

import asyncio
import json
import select
import threading
import time
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus

from accounts.models import User
from accounts.sockets.slots import MOST_SOCKETS_AN_ACCOUNT
from chinchon_site.core import pubsub
from chinchon_site.core.waits import LONGEST_WAIT, Wait, read_wait
from chinchon_site.operations.local_services import LocalRedis
from chinchon_site.server.handler import Answer, Chunk
from chinchon_site.server.waiting import WaitingCall
from tests.support.callers import Caller, ok, person, refusal, sign_up
from tests.support.games import DRAW, Match
from tests.support.server import Server, wait_for
from tests.support.stack import migrated_database, through

EMPTY = {"results": [], "next": None}


class Call:
    """A request that has been sent. It gives up long before the server would end its wait."""

    def __init__(self, caller, path):
        self.link = HTTPConnection("127.0.0.1", caller.server.port, timeout=30)
        headers = {"Authorization": f"Bearer {caller.token}"} if caller.token else {}
        self.link.request("GET", f"/api/v1/{path}&wait=60", headers=headers)

    def is_held(self, seconds=0.4):
        return not select.select([self.link.sock], [], [], seconds)[0]

    def answer(self):
        response = self.link.getresponse()
        body = json.load(response)
        self.link.close()
        return response.status, body


def next_events(match):
    return f"{match.path}events/?after={match.view()['version']}"


def next_notifications(player):
    return f"notifications/?after={len(player.read_all('notifications/'))}"


def test_each_caller_is_answered_by_the_move_with_what_they_may_see(server):
    match = Match(sign_up(server), sign_up(server))
    mover, path = match.on_turn, next_events(match)
    callers = [mover, match.off_turn, Caller(server=server)]
    calls = [Call(caller, path) for caller in callers]
    assert all(call.is_held(0.2) for call in calls)
    ok(match.move(mover, DRAW), 201)
    answers = [call.answer()[1] for call in calls]
    assert answers == [ok(caller.get(path)) for caller in callers]
    assert ["card" in answer["results"][0] for answer in answers] == [True, False, False]


def test_a_turn_ends_the_wait_and_a_message_with_no_news_does_not(server):
    match = Match(sign_up(server), sign_up(server))
    waiter = match.off_turn
    call = Call(waiter, next_notifications(waiter))
    assert call.is_held()
    ok(waiter.post("notifications/read/"))
    assert call.is_held()
    match.pass_turn()
    assert [each["type"] for each in call.answer()[1]["results"]] == ["your_turn"]


def test_an_open_table_is_waited_for_until_it_starts(server):
    host = sign_up(server)
    match = Match(host, seats=3)
    call = Call(host, f"{match.path}events/?after=0")
    ok(sign_up(server).post(f"{match.path}join/"))
    assert call.is_held()
    ok(sign_up(server).post(f"{match.path}join/"))
    assert call.answer()[1]["results"][0]["type"] == "started"


def test_what_is_there_or_is_refused_comes_at_once_and_nothing_comes_in_the_end(server):
    match = Match(sign_up(server), sign_up(server), private=True)
    player, path = match.players[0], f"{match.path}events/?after=0"
    assert Call(player, path).answer() == (200, ok(player.get(path)))
    assert Call(Caller(server=server), path).answer()[0] == 404
    assert Call(Caller(server=server), "notifications/?after=0").answer()[0] == 401
    timed_out = player.get(f"{next_events(match)}&wait=0.2")
    assert ok(timed_out) == EMPTY
    assert timed_out.headers["Access-Control-Allow-Origin"] == "*"


def test_revoking_the_token_ends_the_wait(server):
    owner = sign_up(server)
    made = ok(owner.post("me/tokens/"), 201)
    revoked = Call(Caller(made["token"], server=server), "notifications/?after=0")
    kept = Call(owner, "notifications/?after=0")
    assert revoked.is_held()
    ok(owner.delete(f"me/tokens/{made['id']}/"), 204)
    assert revoked.answer()[0] == 401
    assert kept.is_held()
    kept.link.close()


@pytest.mark.parametrize("text", ["-1", "soon", "1e3", "nan", "²", "1,5"])
def test_a_wait_that_is_no_number_is_refused(db, text):
    answer = person().get(f"notifications/?wait={text}")
    assert refusal(answer) == (400, "invalid")
    assert list(answer.json()["errors"]) == ["wait"]


def test_a_long_wait_is_cut_down():
    asked = ["", " 5 ", "61", "9" * 5000]
    assert [read_wait({"wait": text}) for text in asked] == [0, 5, LONGEST_WAIT, LONGEST_WAIT]


def test_news_that_came_before_the_subscription_is_not_missed(transactional_db):
    wait = Wait(5, User(pk=1), "a topic", has_news=lambda: True)
    empty, full = (Answer(200, [], Chunk(body, False), False) for body in (b"", b"news"))

    async def ask_again():
        return full

    call = WaitingCall({"headers": []}, wait, empty, ask_again)
    answers, began = [], time.monotonic()
    pubsub.deliver("a topic", None)
    # A thread of its own, since the browser's tests may have left a loop running in this one.
    waiting = threading.Thread(
        target=lambda: answers.append(asyncio.run(call.answer(asyncio.Event().wait, began)))
    )
    waiting.start()
    waiting.join()
    assert answers == [full]
    assert "a topic" not in pubsub.topics()


def test_waits_share_the_cap_on_sockets_take_no_thread_and_end_with_the_server(new_server):
    new_server.environment["CHINCHON_THROTTLE"] = "on"
    with new_server as server, ExitStack() as sockets:
        player = sign_up(server)
        sockets.enter_context(server.socket("me/", player.token))
        calls = [Call(player, "notifications/?after=0") for _ in range(MOST_SOCKETS_AN_ACCOUNT)]
        [extra] = wait_for(lambda: [call for call in calls if not call.is_held(0)])
        status, problem = extra.answer()
        assert (status, problem["code"]) == (429, "throttled")
        calls.remove(extra)
        with pytest.raises(InvalidStatus, match="429"), server.socket("me/", player.token):
            pass
        # The same four threads serve this.
        assert ok(player.get("notifications/")) == EMPTY

        calls.pop().link.close()
        wait_for(lambda: player.get("notifications/?wait=0.01").status_code == 200)

        server.process.terminate()
        assert [call.answer() for call in calls] == [(200, EMPTY)] * len(calls)
        server.process.wait(30)
    assert "Traceback" not in server.log.read_text()


def test_a_move_in_another_process_ends_the_wait(tmp_path, postgres):
    with LocalRedis(tmp_path) as redis:
        shared = {"DATABASE_URL": migrated_database(postgres), "REDIS_URL": redis.url}
        folder = tmp_path / "data"
        with Server(folder, **shared) as first, Server(folder, **shared) as second:
            match = Match(sign_up(first), sign_up(first))
            waiter = through(second, match.off_turn)
            calls = [Call(waiter, next_events(match)), Call(waiter, next_notifications(waiter))]
            assert all(call.is_held() for call in calls)
            match.pass_turn()
            heard = [call.answer()[1]["results"][0]["type"] for call in calls]
            assert heard == ["drew", "your_turn"]
