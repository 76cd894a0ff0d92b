"""Callers that send too much, too slowly, or never read."""

import json
import socket
from contextlib import ExitStack

import httpx
import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed

from chinchon_site.server import connections
from tests.chinchon_site.server.wire import SOCKET_HEADERS, exchange, head, open_link, read_answer
from tests.support.callers import Caller, ok, refusal, sign_up
from tests.support.games import Match
from tests.support.server import LOOPBACK
from tests.support.stack import hear_up_to

pytestmark = [pytest.mark.service, pytest.mark.sqlite]

MORE_THAN_THE_THREADS = 2 * settings.HTTP_THREADS
OPENING = json.dumps({"seats": 2, "private": True}).encode()


def post(server, player, content):
    headers = {"Authorization": f"Bearer {player.token}", "Accept-Language": "es"}
    url = f"{server.url}/api/v1/games/"
    return httpx.post(url, content=content, headers=headers, timeout=60, **LOOPBACK)


def in_chunks(body):
    return (body[start : start + 5000] for start in range(0, len(body), 5000))


def play_a_turn(server):
    match = Match(sign_up(server), sign_up(server))
    with server.socket(match.path) as watcher:
        hear_up_to(watcher, match.pass_turn()["version"])


@pytest.mark.parametrize("framed", [bytes, in_chunks])
def test_a_body_may_fill_the_limit_but_not_pass_it(server, framed):
    player, full = sign_up(server), OPENING.ljust(settings.MAX_BODY_BYTES)
    assert ok(post(server, player, framed(full)), 201)["seats"] == 2
    refused = post(server, player, framed(full + b" "))
    assert refusal(refused) == (413, "too_large")
    assert "64 KB" in refused.json()["detail"]
    assert "petición" in refused.json()["detail"]
    assert refused.headers["Access-Control-Allow-Origin"] == "*"


def test_a_declared_size_is_refused_before_any_of_it_is_sent_and_ahead_of_a_401(server):
    request = head(b"POST /api/v1/games/", b"Content-Length: 9999999999")
    assert refusal(exchange(server, request)) == (413, "too_large")


def test_a_head_has_a_limit_too(server):
    def with_padding(size):
        return exchange(server, head(b"GET /api/v1/presets/", b"X-Padding: " + b"x" * size))

    assert with_padding(connections.MAX_HEAD_BYTES - 100).status_code == 200
    assert refusal(with_padding(connections.MAX_HEAD_BYTES + 5000)) == (431, "too_large")


@pytest.mark.parametrize("header", [b"X-Name: a\0b", b"Content-Length: -1", b"no colon"])
def test_what_is_not_http_gets_a_problem_document(server, header):
    assert refusal(exchange(server, head(b"GET /api/v1/presets/", header))) == (400, "invalid")


def test_stalled_requests_hold_up_nobody_and_are_ended(server):
    half_a_body = head(b"POST /api/v1/games/", b"Content-Length: 100") + b"{"
    with ExitStack() as links:
        uploads = [
            links.enter_context(open_link(server, half_a_body))
            for _ in range(MORE_THAN_THE_THREADS)
        ]
        heads = [links.enter_context(open_link(server, sent)) for sent in (b"", b"GET / HT")]
        play_a_turn(server)
        assert {refusal(read_answer(link)) for link in uploads} == {(408, "upload_timeout")}
        assert [link.recv(1) for link in heads] == [b"", b""]


def test_callers_who_never_read_hold_up_nobody(server):
    # Static files are written in small pieces, and these add up to more than the system buffers.
    requests = head(b"GET /static/admin/js/vendor/xregexp/xregexp.js") * 20
    with ExitStack() as links:
        for _ in range(MORE_THAN_THE_THREADS):
            link = links.enter_context(open_link(server, requests))
            assert link.recv(12) == b"HTTP/1.1 200"
        play_a_turn(server)


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="only Linux has the option")
def test_the_system_cuts_off_a_caller_who_never_reads(monkeypatch):
    monkeypatch.setattr(connections, "UNREAD_SECONDS", 1)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connections.drop_stalled_readers(listener)
        theirs = socket.create_connection(listener.getsockname())
        with theirs, listener.accept()[0] as ours, pytest.raises(TimeoutError):
            ours.sendall(bytes(50_000_000))


@pytest.mark.parametrize(
    ("opening", "repeated"),
    [
        (head(b"GET /ws/v1/lobby/", SOCKET_HEADERS), b"\x89\xfd" + bytes(4 + 125)),
        (head(b"GET /ws/v1/lobby/", SOCKET_HEADERS), b"\x01\x80" + bytes(4)),
        (head(b"GET /healthz"), head(b"GET /healthz")),
    ],
    ids=["pings", "empty fragments", "pipelined requests"],
)
def test_a_caller_who_only_sends_is_cut_off_before_memory_grows(server, opening, repeated):
    with open_link(server, opening) as link:
        assert link.recv(9) == b"HTTP/1.1 "
        if repeated.startswith(b"\x01"):
            link.sendall(repeated)
            repeated = b"\x00" + repeated[1:]
        with pytest.raises(ConnectionError):
            link.sendall(repeated * (40_000_000 // len(repeated)))
    assert Caller(server=server).get("presets/").status_code == 200


def test_a_socket_that_never_reads_does_not_hold_up_its_game(server):
    match = Match(sign_up(server), sign_up(server))
    deaf = open_link(server, head(f"GET /ws/v1/{match.path}".encode(), SOCKET_HEADERS))
    with deaf, server.socket(match.path) as watcher:
        assert deaf.recv(12) == b"HTTP/1.1 101"
        version = match.play_until(lambda view: view["version"] > 60)["version"]
        assert hear_up_to(watcher, version) == list(range(1, version + 1))


def test_a_socket_ignores_small_messages_and_closes_on_a_big_one(server):
    with server.socket("lobby/") as link:
        for message in ("x" * connections.MAX_SOCKET_MESSAGE_BYTES, b"\xff\0", "[" * 999, "ping"):
            link.send(message)
        while json.loads(link.recv(30)) != {"type": "pong"}:
            pass
        link.send("x" * (connections.MAX_SOCKET_MESSAGE_BYTES + 1))
        with pytest.raises(ConnectionClosed, match="1009"):
            list(link)
