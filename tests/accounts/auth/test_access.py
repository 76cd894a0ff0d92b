import json
from types import SimpleNamespace

import httpx
import pytest
from rest_framework.test import APIRequestFactory, force_authenticate
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.api.me import Me
from accounts.models import Token
from tests.accounts.notifications.support import reader
from tests.support.accounts import ask_for_token, browser_of
from tests.support.callers import PASSWORD, Caller, ok, person, refusal, sign_up
from tests.support.server import LOOPBACK

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "caballo de copas"


def assert_closes(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.recv(timeout=15)  # Sooner than the socket's own periodic check.
    assert closed.value.rcvd.code == 4401


@pytest.mark.parametrize("scope", ["read", "play", "manage"])
def test_each_scope_allows_only_its_own_calls(scope):
    person("luis")
    caller = Caller(ok(ask_for_token(person().username, scopes=[scope.upper()]), 201)["token"])
    answers = {
        "read": caller.get("me/"),
        "play": caller.put("players/luis/follow/"),
        "manage": caller.patch("me/", {"is_program": True}),
    }
    assert answers.pop(scope).status_code < 300
    assert {refusal(answer) for answer in answers.values()} == {(403, "insufficient_scope")}


def test_a_token_cannot_make_a_stronger_one():
    manager = Caller(ok(person().post("me/tokens/", {"scopes": ["manage"]}), 201)["token"])
    assert refusal(manager.post("me/tokens/", {"scopes": ["play"]})) == (403, "insufficient_scope")


def test_tokens_are_stored_hashed_listed_and_revoked_only_by_their_owner():
    ana = person()
    made = ok(ana.post("me/tokens/", {"name": "bot"}), 201)
    assert made["token"] not in str(list(Token.objects.values()))
    assert [(row["name"], bool(row["last_used_at"])) for row in ana.read_all("me/tokens/")] == [
        ("bot", False),
        ("", True),
    ]
    for caller, token_id in [(person(), made["id"]), (ana, 10**30)]:
        assert refusal(caller.delete(f"me/tokens/{token_id}/")) == (404, "not_found")
    ok(ana.delete(f"me/tokens/{made['id']}/"), 204)
    assert refusal(Caller(made["token"]).get("me/")) == (401, "not_authenticated")


def test_a_busy_token_is_not_written_on_each_call():
    ana = person()
    first = ana.read_all("me/tokens/")
    assert ana.read_all("me/tokens/") == first


@pytest.mark.parametrize("door", ["page", "api"])
def test_a_new_password_signs_out_only_the_other_browsers(door):
    ana = person()
    here, elsewhere = browser_of(ana.user), browser_of(ana.user)
    body = {"password": PASSWORD, "new_password": NEW_PASSWORD}
    assert refusal(ana.put("me/password/", body | {"password": "no"})) == (400, "invalid")
    if door == "page":
        here.post("/account/password/", body)
    else:
        here.put("/api/v1/me/password/", body, "application/json")
    assert [browser.get("/account/").status_code for browser in (here, elsewhere)] == [200, 302]
    ok(ask_for_token(ana.username, NEW_PASSWORD), 201)


def test_a_new_password_closes_the_sockets_of_other_tokens(server):
    ana = sign_up(server)
    stolen = ok(ana.post("me/tokens/"), 201)["token"]
    with server.socket("me/", ana.token) as kept, server.socket("me/", stolen) as ended:
        ok(ana.put("me/password/", {"password": PASSWORD, "new_password": NEW_PASSWORD}), 204)
        assert_closes(ended)
        kept.send("ping")
        assert "pong" in kept.recv(timeout=15)


def test_only_manage_gets_the_address_and_the_export():
    ana = reader()
    ok(ana.put("me/email/", {"email": "next@example.test", "password": PASSWORD}))
    player, manager = (
        Caller(ok(ana.post("me/tokens/", {"scopes": scopes}), 201)["token"])
        for scopes in (["read", "play"], ["read", "manage"])
    )
    for path in ("me/", "me/export/", "notifications/settings/"):
        assert b"example.test" not in player.get(path).content
        assert ana.address.encode() in manager.get(path).content
    assert refusal(player.get("me/export/")) == (403, "insufficient_scope")


def test_revoking_a_token_closes_its_sockets_and_no_others(server):
    ana = sign_up(server)
    second = ok(ana.post("me/tokens/"), 201)
    with server.socket("me/", ana.token) as kept, server.socket("me/", second["token"]) as revoked:
        ok(ana.delete(f"me/tokens/{second['id']}/"), 204)
        assert_closes(revoked)
        kept.send("ping")
        assert "pong" in kept.recv(timeout=15)
        ok(ana.post("me/deletion/", {"password": PASSWORD}), 204)
        assert_closes(kept)


def test_a_socket_needs_the_read_scope(server):
    with pytest.raises(InvalidStatus):
        server.socket("me/", sign_up(server, scopes=["play"]).token).close()


@pytest.mark.parametrize("page", ["/logout/", "/account/password/"])
def test_ending_a_session_closes_its_sockets(server, page):
    with httpx.Client(base_url=server.url, **LOOPBACK) as browser:

        def submit(path, **fields):
            browser.get(path)
            fields["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
            assert browser.post(path, data=fields).status_code == 302

        submit("/login/", login=sign_up(server).username, password=PASSWORD)
        cookie = f"sessionid={browser.cookies['sessionid']}"
        with server.socket("me/", Cookie=cookie, Origin=server.url) as socket:
            submit(page, password=PASSWORD, new_password=NEW_PASSWORD)
            assert_closes(socket)


@pytest.mark.parametrize("credential", [None, "secret", SimpleNamespace(scopes=["read"])])
def test_a_credential_of_an_unknown_kind_has_no_scope(credential):
    request = APIRequestFactory().get("/api/v1/me/")
    force_authenticate(request, person().user, credential)
    answer = Me.as_view()(request)
    assert (answer.status_code, json.loads(answer.content)["code"]) == (403, "insufficient_scope")
