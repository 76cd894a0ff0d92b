"""Each kind of load is held up for good, and a move must still get through."""

import asyncio
import json
import os
import signal
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from django.template import loader
from django.urls import resolve
from django.utils import timezone

from accounts.auth import hashers
from chinchon_site.core import backlog
from chinchon_site.core.downloads import download
from chinchon_site.core.processes import ChildProcess
from chinchon_site.core.workloads import workload_of
from chinchon_site.server import handler, scheduler
from chinchon_site.server.normalizing import normalized
from chinchon_site.server.pool import Pool
from games.clocks import uptime
from games.clocks.deadlines import sweep
from games.models import Game
from tests.chinchon_site.server.wire import head, open_link
from tests.support.callers import PASSWORD, Caller, ok, person, refusal, sign_up
from tests.support.games import DRAW, Match
from tests.support.server import wait_for
from tests.support.stack import descendants, is_alive

in_this_process = pytest.mark.django_db(transaction=True)


class Site:
    """The scheduler on a loop of its own. A call gives a future of its answer."""

    def __init__(self, loop):
        self.loop, self.scheduler = loop, scheduler.Scheduler()
        transport = httpx.ASGITransport(normalized(self.scheduler))
        self.http = httpx.AsyncClient(transport=transport, base_url="http://testserver")

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop)

    def call(self, method, path, caller=None, body=None):
        headers = {"Authorization": f"Bearer {caller.token}"} if caller else {}
        return self.run(self.http.request(method, path, json=body, headers=headers))

    def draw(self, match, player):
        return self.call("POST", f"/api/v1/{match.path}moves/", player, DRAW)

    def wait_until_it_has(self, count, kind):
        wait_for(lambda: self.scheduler._under_way[kind] == count)


@pytest.fixture
def site():
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    yield Site(loop)
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


@pytest.fixture
def hold(monkeypatch):
    """Makes a function wait until the event that this returns is set."""
    gate = threading.Event()

    def patch(module, name):
        original = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, **k: gate.wait(60) and original(*a, **k))
        return gate

    yield patch
    gate.set()


def statuses(futures):
    return {future.result(60).status_code for future in futures}


@pytest.mark.parametrize(
    ("kind", "calls"),
    [
        ("play", "POST games/,POST games/x/moves/,PUT games/x/orders/,POST games/x/join/"),
        ("play", "POST quick-match/,POST challenges/x/accept/,POST /games/bot/"),
        ("table", "GET games/x/,GET games/x/events/,GET /games/AAAAAAAA/"),
        ("passwords", "POST tokens/,POST accounts/,POST /login/,POST /signup/,PUT me/password/"),
        ("downloads", "GET me/export/,GET /account/export/,HEAD players/x/games/csv/"),
        ("history", "GET games/x/record/,GET /players/x/,GET rankings/,GET schema/"),
        ("other", "GET games/,GET /lobby/,POST game-lengths/,GET /login/"),
    ],
)
def test_what_each_request_counts_as(kind, calls):
    for method, path in map(str.split, calls.split(",")):
        view = resolve(path if path.startswith("/") else f"/api/v1/{path}").func
        assert workload_of(view, method) == kind, path


@in_this_process
@pytest.mark.sqlite
def test_a_crowd_on_pages_keeps_no_player_waiting_and_is_bounded(site, hold, monkeypatch):
    monkeypatch.setitem(scheduler.MOST_AT_ONCE, "other", 6)
    match = Match()
    player, gate = match.on_turn, hold(loader, "get_template")
    crowd = [site.call("GET", "/rules/") for _ in range(6)]
    site.wait_until_it_has(6, "other")

    refused = site.call("GET", "/rules/").result(30)
    assert (refusal(refused), refused.headers["Retry-After"]) == ((503, "unavailable"), "2")
    assert statuses([site.draw(match, player)]) == {201}
    assert statuses([site.call("GET", f"/api/v1/{match.path}", player)]) == {200}
    assert not any(page.done() for page in crowd)
    gate.set()
    assert statuses(crowd) == {200}


@in_this_process
@pytest.mark.sqlite
def test_no_caller_or_address_takes_all_the_downloads(site, hold, settings):
    owner, first, second = person(), person(), person()
    settings.THROTTLE, settings.TRUSTED_PROXIES = True, 1
    site.scheduler._pools["downloads"] = Pool(1)
    gate, records = hold(handler, "respond"), f"players/{owner.username}/games/records/"

    def get(path, caller, address):
        headers = {"Authorization": f"Bearer {caller.token}", "X-Forwarded-For": address}
        return site.run(site.http.get(f"/api/v1/{path}", headers=headers))

    held = [get(records, first, "192.0.2.1") for _ in range(4)]
    site.wait_until_it_has(4, "downloads")
    assert statuses([get(records, first, "192.0.2.1") for _ in range(12)]) == {429}
    held += [get(records, second, "192.0.2.1") for _ in range(4)]
    site.wait_until_it_has(8, "downloads")
    assert statuses([get(records, owner, "192.0.2.1")]) == {429}
    held.append(get("me/export/", owner, "192.0.2.2"))
    site.wait_until_it_has(9, "downloads")
    gate.set()
    assert statuses(held) == {200}
    wait_for(lambda: not site.scheduler._under_way)


@in_this_process
@pytest.mark.sqlite
def test_a_header_with_underscores_does_not_change_the_address(site, hold, settings):
    settings.THROTTLE, settings.TRUSTED_PROXIES = True, 1
    gate = hold(handler, "respond")
    headers = {"X-Forwarded-For": "192.0.2.1", "X_Forwarded_For": "192.0.2.2"}
    page = site.run(site.http.get("/rules/", headers=headers))
    site.wait_until_it_has(1, ("other", "192.0.2.1"))
    gate.set()
    assert statuses([page]) == {200}


def test_an_address_waits_behind_its_own_calls_and_not_ahead_of_another():
    async def order_of_service():
        pool, served = Pool(1), []
        calls = [pool.run(served.append, address, address=address) for address in "aaaab"]
        await asyncio.gather(*calls)
        return "".join(served), len(pool._shares)

    assert asyncio.run(order_of_service()) == ("abaaa", 0)


@in_this_process
@pytest.mark.sqlite
def test_spectators_cannot_take_the_room_of_a_seated_player(site, monkeypatch):
    match, spectator = Match(), person()

    def look(caller):
        return site.call("GET", f"/api/v1/{match.path}events/", caller).result(30).status_code

    assert [look(match.players[0]), look(spectator)] == [200, 200]
    monkeypatch.setitem(scheduler.MOST_AT_ONCE, "table", 0)
    assert [look(match.players[0]), look(spectator), look(None)] == [200, 503, 200]


@in_this_process
@pytest.mark.sqlite
def test_sign_ins_hash_one_at_a_time_and_keep_no_move_waiting(site, settings, monkeypatch):
    match = Match()
    player, body = match.on_turn, {"username": "nobody", "password": PASSWORD}
    settings.PASSWORD_HASHERS = ["accounts.auth.hashers.OneAtATime"]
    monkeypatch.setattr(hashers.OneAtATime, "memory_cost", 64)
    with hashers._lock:
        sign_ins = [site.call("POST", "/api/v1/tokens/", body=body) for _ in range(24)]
        site.wait_until_it_has(24, "passwords")
        assert statuses([site.draw(match, player), site.call("GET", "/rules/")]) == {201, 200}
        assert not any(sign_in.done() for sign_in in sign_ins)
    assert statuses(sign_ins) == {401}


@in_this_process
@pytest.mark.sqlite
def test_no_timeout_is_applied_while_a_move_waits(site, hold):
    match = Match(turn_seconds=10, on_timeout="forfeit")
    player, gate = match.on_turn, hold(handler, "respond")
    move = site.draw(match, player)
    site.wait_until_it_has(1, "play")
    Game.objects.update(deadline=timezone.now())
    uptime.beat(starting=False)
    sweep()
    gate.set()
    assert statuses([move]) == {201}

    uptime.beat(starting=False)
    sweep()
    assert [event["type"] for event in match.events(after=2)][:2] == ["drew", "timed_out"]


@in_this_process
@pytest.mark.sqlite
def test_a_download_stops_when_its_caller_has_gone(site, monkeypatch):
    made, left = [], asyncio.Event()

    def endless():
        while True:
            made.append(True)
            yield bytes(handler.CHUNK_BYTES)

    monkeypatch.setattr(
        "accounts.services.export.download", lambda user: download("x", "a/b", endless())
    )
    site.scheduler._pools["downloads"] = Pool(1)
    headers = [(b"host", b"testserver"), (b"authorization", f"Bearer {person().token}".encode())]
    scope = {"method": "GET", "path": "/api/v1/me/export/", "query_string": b"", "headers": headers}

    async def send(message):
        if len(made) == 3:
            left.set()
            await asyncio.sleep(0)

    site.run(site.scheduler._answer(scope, b"", left.wait, send)).result(30)
    assert (len(made), handler._streams) == (3, {})


def test_a_slow_request_lets_the_next_one_in(site):
    both_inside, pool = threading.Barrier(2, timeout=30), Pool(2, head_start=0.01)
    calls = [site.run(pool.run(both_inside.wait)) for _ in range(2)]
    assert {call.result(60) for call in calls} == {0, 1}


def test_downloads_wait_in_their_own_process_and_a_frozen_one_does_not_block_a_stop(own_server):
    server = own_server
    ana, luis = sign_up(server), sign_up(server)
    Match(ana, luis).resign(luis)
    match, path = Match(ana, luis), f"players/{ana.username}/games/csv/"
    assert luis.username in ana.get(path).text
    assert len(ok(ana.get("me/export/"))["games"]) == 2
    [child] = [
        pid
        for pid in descendants(server.process.pid)
        if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
    ]
    os.kill(child, signal.SIGSTOP)
    with ExitStack() as links:
        for _ in range(scheduler.MOST_AT_ONCE["downloads"]):
            links.enter_context(open_link(server, head(f"GET /api/v1/{path}".encode())))
        match.play_turn()
        assert refusal(Caller(server=server).get(path)) == (503, "unavailable")
    os.kill(child, signal.SIGCONT)
    wait_for(lambda: ana.get(path).status_code == 200)

    os.kill(child, signal.SIGSTOP)
    server.stop()
    assert (server.process.returncode, is_alive(child)) == (0, False)


def test_a_frozen_or_dead_child_process_is_replaced():
    child = ChildProcess(timeout=60)
    first = child.call(os.getpid)
    os.kill(first, signal.SIGKILL)
    second = child.call(os.getpid)
    with pytest.raises(json.JSONDecodeError):
        child.call(json.loads, "{")

    os.kill(second, signal.SIGSTOP)
    child._timeout = 0.1
    start = child._start
    child._start = lambda: setattr(child, "_timeout", 60) or start()
    third = child.call(os.getpid)
    assert len({first, second, third, os.getpid()}) == 4


def test_moves_that_fail_hold_the_clocks_until_one_is_taken(monkeypatch):
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    began = now[0]
    for status in (503, 409, 503, 503):
        backlog.note_answer(status)
        now[0] += 1
        assert backlog.caught_up_to() == began
    backlog.note_answer(201)
    assert backlog.caught_up_to() == now[0]

    backlog.note_answer(503)
    now[0] += backlog.RETRY_SECONDS
    assert backlog.caught_up_to() == now[0]
    backlog.note_answer(201)
