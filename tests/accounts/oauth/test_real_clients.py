"""Both flows with oauthlib, which shares no code with our server, and the guide's program."""

import re
import sys
from urllib.parse import urlsplit

import httpx
import pytest
from oauthlib.oauth2 import DeviceClient, OAuth2Error
from requests_oauthlib import OAuth2Session
from websockets.exceptions import ConnectionClosed

from tests.accounts.oauth.support import register
from tests.chinchon_site.openapi.test_guide import running
from tests.support.callers import Caller, ok, sign_up
from tests.support.games import Match
from tests.support.receivers import Receiver
from tests.support.server import LOOPBACK, ROOT, at_once, wait_for

GUIDE = (ROOT / "docs/programmer/apps.md").read_text("utf-8")


@pytest.fixture(autouse=True)
def _plain_http(monkeypatch):
    monkeypatch.setenv("OAUTHLIB_INSECURE_TRANSPORT", "1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def discover(server):
    return httpx.get(f"{server.url}/.well-known/oauth-authorization-server", **LOOPBACK).json()


def allow(player, link):
    """Where the browser is sent next. Nothing goes there."""
    cookies = dict([player.site_cookie().split("=")])
    with httpx.Client(cookies=cookies, timeout=60, **LOOPBACK) as browser:
        assert "Bot familiar" in browser.get(link).text
        form = {"allow": "", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        return browser.post(link, data=form).headers["Location"]


def test_the_code_flow_leads_to_webhooks_and_sockets_which_end_with_the_app(hook_server):
    oauth, ana = discover(hook_server), sign_up(hook_server)
    app = register(sign_up(hook_server), redirect_uris=["http://127.0.0.1/back"])
    with Receiver() as receiver:
        back = f"{receiver.origin}/back"
        client = OAuth2Session(app["client_id"], redirect_uri=back, scope=["read"], pkce="S256")
        link, _state = client.authorization_url(oauth["authorization_endpoint"])
        returned = allow(ana, link)
        assert returned.startswith(back)
        token = client.fetch_token(oauth["token_endpoint"], authorization_response=returned)
        api = f"{hook_server.url}/api/v1"
        assert client.get(f"{api}/me/").json()["username"] == ana.username
        ok(client.post(f"{api}/webhooks/", json={"url": receiver.origin}), 201)
        with (
            hook_server.socket("me/", token["access_token"]) as theirs,
            hook_server.socket("lobby/", ana.token) as own,
        ):
            Match(ana, bots=["easy"], private=True)
            wait_for(lambda: receiver.requests)
            [given] = ana.read_all("me/authorizations/")
            ok(ana.delete(f"me/authorizations/{given['id']}/"), 204)
            with pytest.raises(ConnectionClosed, match="4401"):
                [theirs.recv(20) for _ in range(10)]
            own.send("ping")
            assert any("pong" in own.recv(20) for _ in range(10))
    assert client.get(f"{api}/me/").status_code == 401
    assert token["access_token"] not in hook_server.log.read_text()


def test_the_device_flow_gives_one_token_however_many_ask_at_once(server):
    oauth, ana = discover(server), sign_up(server)
    client_id = register(ana)["client_id"]
    form = {"client_id": client_id, "scope": "read play"}
    started = httpx.post(oauth["device_authorization_endpoint"], data=form, **LOOPBACK).json()

    def poll(_number=0):
        session = OAuth2Session(client=DeviceClient(client_id))
        try:
            return session.fetch_token(oauth["token_endpoint"], device_code=started["device_code"])
        except OAuth2Error as error:
            return {"error": error.error}

    assert poll() == {"error": "authorization_pending"}
    assert urlsplit(started["verification_uri"]).path == "/device/"
    allow(ana, started["verification_uri_complete"])
    [token] = [answer for answer in at_once(poll, range(6)) if answer != {"error": "invalid_grant"}]
    assert token["scope"] == ["read", "play"]
    assert ok(Caller(token["access_token"], server=server).get("me/"))["username"] == ana.username


def test_the_guides_program_relays_one_turn_for_each_game_that_waits(server, tmp_path):
    ana, luis = sign_up(server, language="es"), sign_up(server)
    *waiting, later = (Match(ana, luis) for _ in range(7))
    for match in [*waiting, later]:
        for _ in range(3):
            match.pass_turn()
        if (match.on_turn is ana) == (match is later):
            match.pass_turn()
    command = [sys.executable, "-c", re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL)[1]]
    with running(command, server, tmp_path / "log", CLIENT_ID=register(ana)["client_id"]) as says:
        allow(ana, says(r"Open (\S+)\n")[1])
        says(waiting[-1].id)
        later.pass_turn()
        says(later.id)
    assert (tmp_path / "log").read_text().splitlines()[1:] == [
        f"Te toca contra {luis.username} {server.url}/games/{match.id}/"
        for match in [*waiting, later]
    ]
