"""What the two flows refuse."""

import re
from datetime import timedelta
from html import unescape

import pytest
from authlib.oauth2.rfc8414 import AuthorizationServerMetadata
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from accounts.auth import access
from accounts.models import User
from accounts.oauth import consent, endpoints, jobs
from accounts.oauth.models import Authorization, Code
from tests.accounts.oauth.support import BACK, VERIFIER, LocalApp, error_of, sent_back
from tests.support.accounts import browser_of, new_guest
from tests.support.callers import Caller, ok, person

pytestmark = pytest.mark.django_db


@pytest.fixture
def app():
    return LocalApp(redirect_uris=[BACK, "http://127.0.0.1/back", "http://[::1]:9/back"])


@pytest.fixture
def ana():
    return person()


def age_codes(**time):
    Code.objects.update(expires_at=timezone.now() - timedelta(**time))


def test_the_metadata_is_valid_and_open_to_other_sites():
    answer = Client().get("/.well-known/oauth-authorization-server", secure=True)
    AuthorizationServerMetadata(answer.json()).validate()
    assert answer.json()["code_challenge_methods_supported"] == ["S256"]
    assert answer["Access-Control-Allow-Origin"] == "*"


def test_consent_names_the_app_as_text_and_only_what_it_asks_for(ana):
    app = LocalApp(name="<b>Bot</b>")
    page = app.open(ana, scope="play").text
    for words in ("&lt;b&gt;Bot", app.owner.username, ana.username, "Play as you", "app.example"):
        assert words in page
    assert not any(words in page for words in ("<b>Bot", "your cards", "Manage your account"))
    assert not Authorization.objects.exists()


def test_saying_no_tells_the_app_and_keeps_nothing(app, ana):
    told = sent_back(app.open(ana, "deny"))
    assert (told["error"], told["state"]) == ("access_denied", "a b&c")
    assert not Authorization.objects.exists()


def test_consent_needs_a_member_and_the_sites_own_form(app, ana):
    guest = new_guest()
    guest.user = User.objects.get(username=guest.username)
    for stranger in (None, guest):
        assert app.open(stranger, "allow")["Location"].startswith("/login/?next=/oauth/")
    forged = Client(enforce_csrf_checks=True)
    forged.force_login(ana.user)
    assert forged.post(app.link(), {"allow": ""}, secure=True).status_code == 403
    assert "frame-ancestors 'none'" in app.open(ana)["Content-Security-Policy"]
    assert not Code.objects.exists()


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge_method": None}, "invalid_request"),
        ({"code_challenge": None, "code_challenge_method": None}, "invalid_request"),
        ({"code_challenge": "short"}, "invalid_request"),
        ({"scope": "read admin"}, "invalid_scope"),
        ({"response_type": "token"}, "unsupported_response_type"),
        ({"response_type": 'có"digo'}, "unsupported_response_type"),
    ],
)
def test_a_bad_request_redirects_only_to_an_app_that_was_authorised(app, ana, changes, error):
    other = LocalApp()
    other.sign_in(ana)
    links = set()
    for player, answer in ((None, None), (ana, None), (ana, "allow")):
        shown = app.open(player, answer, **changes)
        assert (shown.status_code, f"{error}: " in shown.text) == (400, True)
        links.add(unescape(re.search(f'href="({BACK}[^"]*)"', shown.text)[1]))
    assert not Code.objects.filter(app=app.id).exists()
    app.sign_in(ana)
    for answer in (None, "allow"):
        response = app.open(ana, answer, **changes)
        assert (sent_back(response)["error"], {response["Location"]}) == (error, links)
    assert Code.objects.filter(app=app.id).count() == 1


def test_naming_an_authorised_app_as_well_opens_no_redirect_to_another(app, ana):
    trusted = LocalApp(redirect_uris=["https://trusted.example/"])
    ok(trusted.exchange(trusted.code(ana, redirect_uri=None), redirect_uri=None))
    for first, second in ((app, trusted), (trusted, app)):
        link = f"{first.link(scope='wrong')}&client_id={second.client_id}"
        assert browser_of(ana.user).get(link, secure=True).status_code == 400


@pytest.mark.parametrize(
    "uri",
    [
        *(f"{BACK}{tail}" for tail in ("/", "/x", "?x=1", "#x", "\n")),
        "https://app.example:444/back",
        "https://APP.example/back",
        "http://app.example/back",
        "https://app.example.evil.example/back",
        "http://127.0.0.1:5000/other",
        "http://127.0.0.1:80@evil.example/back",
        "http://127.0.0.1.evil.example/back",
        "http://localhost:5000/back",
        "https://127.0.0.1:5000/back",
        None,
    ],
)
@pytest.mark.sqlite
def test_nobody_is_sent_to_an_address_that_is_not_registered(app, ana, uri):
    for scope in ("read", "wrong"):
        shown = app.open(ana, "allow", redirect_uri=uri, scope=scope)
        assert (shown.status_code, "error=" in shown.text) == (400, False)


@pytest.mark.parametrize("uri", ["http://127.0.0.1:50123/back", "http://[::1]:8080/back"])
def test_a_loopback_port_is_free_but_must_be_the_same_at_the_exchange(app, ana, uri):
    code = app.code(ana, redirect_uri=uri)
    assert error_of(app.exchange(code, redirect_uri="http://127.0.0.1/back")) == "invalid_grant"
    ok(app.exchange(code, redirect_uri=uri))


def test_a_phone_apps_own_scheme_works_and_the_scope_is_read_unless_named(ana):
    app = LocalApp(redirect_uris=["com.example.app:/back"])
    answer = app.open(ana, "allow", redirect_uri=None, scope=None)
    assert answer["Location"].startswith("com.example.app:/back?code=")
    assert ok(app.exchange(sent_back(answer)["code"], redirect_uri=None))["scope"] == "read"


def test_a_code_needs_its_verifier_and_its_app(app, ana):
    code = app.code(ana)
    for changes, error in [
        ({"code_verifier": None}, "invalid_request"),
        ({"code_verifier": VERIFIER[::-1]}, "invalid_grant"),
        ({"client_id": LocalApp().client_id}, "invalid_grant"),
        ({"client_id": "\0"}, "invalid_client"),
        ({"client_id": None}, "invalid_client"),
        ({"grant_type": "password"}, "unsupported_grant_type"),
        ({"grant_type": 'ñ"'}, "unsupported_grant_type"),
    ]:
        assert error_of(app.exchange(code, **changes)) == error, changes
    assert error_of(app.poll({"device_code": code})) == "invalid_grant"
    answer = app.exchange(code, scope="manage")
    assert ok(answer)["scope"] == "read play"
    assert "no-store" in answer["Cache-Control"]
    assert answer["Access-Control-Allow-Origin"] == "*"


def test_a_code_that_is_used_again_revokes_its_token_but_only_with_its_verifier(app, ana):
    earlier, code = app.sign_in(ana), app.code(ana)
    signed_in = Caller(ok(app.exchange(code))["access_token"])
    assert error_of(app.exchange(code, code_verifier=VERIFIER[::-1])) == "invalid_grant"
    ok(signed_in.get("me/"))
    assert error_of(app.exchange(code)) == "invalid_grant"
    ok(signed_in.get("me/"), 401)
    ok(earlier.get("me/"))


@pytest.mark.parametrize("event", ["expiry", "suspension", "disconnection"])
def test_a_code_can_lapse(app, ana, event):
    code = app.code(ana)
    if event == "expiry":
        age_codes(seconds=1)
    elif event == "suspension":
        access.suspend(ana.user)
    else:
        ok(ana.delete(f"me/authorizations/{Authorization.objects.get().pk}/"), 204)
    assert error_of(app.exchange(code)) == "invalid_grant"


def answer_device(player, typed, answer=None):
    browser, query = browser_of(player.user), {"query_params": {"user_code": typed}}
    if answer:
        return browser.post("/device/", {answer: ""}, follow=True, **query)
    return browser.get("/device/", **query)


def test_a_device_waits_slows_down_and_gets_one_token(app, ana):
    started = ok(app.call("device", scope="play"))
    typed = f" {started['user_code'].lower().replace('-', ' ')} "
    assert started["user_code"] in answer_device(ana, typed).text
    assert [error_of(app.poll(started)) for _ in range(2)] == ["authorization_pending", "slow_down"]
    for _tap in range(2):
        assert "You can go back to Bot familiar" in answer_device(ana, typed, "allow").text
    assert "wrong, used or too old" in answer_device(person(), typed, "allow").text
    assert error_of(LocalApp().poll(started)) == "invalid_grant"
    assert error_of(app.exchange(started["device_code"])) == "invalid_grant"
    token = ok(app.poll(started))
    assert token["scope"] == "play"
    assert error_of(app.poll(started)) == "invalid_grant"
    assert error_of(app.exchange(started["device_code"])) == "invalid_grant"
    ok(Caller(token["access_token"]).post("games/", {"seats": 2}), 201)
    assert Authorization.objects.get().user == ana.user


def test_a_device_hears_of_a_no_and_of_expiry(app, ana):
    denied, late = ok(app.call("device")), ok(app.call("device"))
    answer_device(ana, denied["user_code"], "deny")
    assert "wrong, used or too old" in answer_device(ana, denied["user_code"], "allow").text
    assert error_of(app.poll(denied)) == "access_denied"
    age_codes(seconds=1)
    jobs.forget_expired_codes.run()
    assert "wrong, used or too old" in answer_device(ana, late["user_code"], "allow").text
    assert error_of(app.poll(late)) == "expired_token"
    age_codes(hours=2)
    jobs.forget_expired_codes.run()
    assert not Code.objects.exists()


def test_the_device_flow_is_opt_in_and_checks_scopes(app):
    assert error_of(LocalApp(device_flow=False).call("device")) == "unauthorized_client"
    assert error_of(app.call("device", scope="all")) == "invalid_scope"


def test_guessing_and_asking_for_codes_are_limited(app, ana, settings):
    settings.THROTTLE = True
    for _ in range(consent.GUESSES.count - 1):
        consent.GUESSES.spend(ana.user.pk)
    assert [answer_device(ana, "BCDF-GHJK").status_code for _ in range(2)] == [200, 429]
    cache.clear()
    for _ in range(endpoints.DEVICE_CODES.count):
        endpoints.DEVICE_CODES.spend("127.0.0.1")
    refused = app.call("device")
    assert (error_of(refused), int(refused["Retry-After"]) > 0) == ("slow_down", True)


@pytest.mark.parametrize(
    "junk", ["", " ", "\0", 'ñ"\\', "a\r\nb: c", "http://[", "x" * 5000], ids=len
)
def test_no_field_of_either_flow_can_break_the_server(app, ana, junk):
    asked = ["client_id", "redirect_uri", "scope", "state", "response_type", "response_mode"]
    for name in [*asked, "code_challenge", "code_challenge_method", "prompt", "request"]:
        assert app.open(ana, "allow", **{name: junk}).status_code in (303, 400), name
    for name in ("client_id", "redirect_uri", "code_verifier", "grant_type"):
        assert error_of(app.exchange(app.code(ana), **{name: junk})), name
    assert error_of(app.exchange(junk))
    assert error_of(app.poll({"device_code": junk}))
    assert answer_device(ana, junk, "allow").status_code in (200, 400)
    for endpoint, name in [("device", "scope"), ("revoke", "token"), ("revoke", "token_type_hint")]:
        assert app.call(endpoint, **{"token": "x", name: junk}).status_code in (200, 400, 401)


@pytest.mark.parametrize("endpoint", ["token", "device", "revoke"])
def test_a_body_that_is_no_form_gets_an_oauth_error(app, endpoint):
    for body in ({"client_id": app.client_id}, b"\xff["):
        answer = Client().post(f"/api/oauth/{endpoint}/", body, "application/json", secure=True)
        assert error_of(answer)
