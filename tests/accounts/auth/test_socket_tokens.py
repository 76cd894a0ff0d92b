"""A token among a socket's subprotocols, which is all that a browser can send."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.callers import ok, sign_up


def as_a_page(server, token):
    address = f"ws://127.0.0.1:{server.port}/ws/v1/me/"
    offered = ["chinchon", f"bearer.{token}"]
    return connect(address, subprotocols=offered, origin="https://app.example", proxy=None)


def test_it_opens_without_echoing_the_token_and_closes_when_that_is_revoked(server):
    owner = sign_up(server)
    made = ok(owner.post("me/tokens/", {"scopes": ["read"]}), 201)
    with as_a_page(server, made["token"]) as link:
        assert link.subprotocol == "chinchon"
        assert made["token"] not in str(link.response.headers)
        link.send("ping")
        assert json.loads(link.recv(20)) == {"type": "pong"}
        ok(owner.delete(f"me/tokens/{made['id']}/"), 204)
        with pytest.raises(ConnectionClosed, match="4401"):
            link.recv(20)
    assert made["token"] not in server.log.read_text()


def test_it_is_judged_as_any_other_token(server):
    blind = ok(sign_up(server).post("me/tokens/", {"scopes": ["play"]}), 201)["token"]
    for token, status in [("chn_wrong", "401"), (blind, "403")]:
        with pytest.raises(InvalidStatus, match=status), as_a_page(server, token):
            pass
