"""Registering apps, what their tokens may do, and how they end."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.auth import access, rates, tokens
from accounts.models import Token
from accounts.notifications.endpoints import MOST_WEBHOOKS_AN_APP
from accounts.notifications.models import Endpoint
from accounts.oauth import authorizations, jobs, registration
from accounts.oauth.models import App, Authorization, Code
from tests.accounts.oauth.support import BACK, LocalApp, error_of, register
from tests.accounts.services.test_my_data import everything_stored
from tests.support.accounts import browser_of, exported, new_guest
from tests.support.callers import PASSWORD, Caller, ok, person, refusal
from tests.support.games import DRAW, Match
from tests.support.receivers import PushDevice, Receiver

pytestmark = pytest.mark.django_db

NO_SCOPE = (403, "insufficient_scope")


@pytest.fixture
def app():
    return LocalApp()


@pytest.fixture
def ana():
    return person()


@pytest.fixture
def hook(settings):
    with Receiver() as receiver:
        settings.ALLOWED_HOOKS = [receiver.origin]
        yield receiver.origin


def add_webhook(caller, url):
    return ok(caller.post("webhooks/", {"url": url}), 201)["id"]


@pytest.mark.parametrize(
    "uri",
    [
        "http://app.example/back",
        "javascript://app.example/%0aalert(1)",
        "https://app.example/back#here",
        "https://*.example/back",
        "https://good.example@evil.example/",
        "https://evil.example\\.good.example/",
        "https://año.example/",
        "app.example/back",
        "app.example:8080/back",
        f"{BACK}/{'x' * 500}",
    ],
)
def test_an_unsafe_address_cannot_be_registered(ana, uri):
    answer = ana.post("me/apps/", {"name": "Bot", "redirect_uris": [uri]})
    assert list(ok(answer, 400)["errors"]) == ["redirect_uris"]


def test_an_app_needs_a_way_in_and_a_member_with_manage(ana):
    assert refusal(ana.post("me/apps/", {"name": "Bot"})) == (400, "invalid")
    body = {"name": "Bot", "device_flow": True}
    assert refusal(new_guest().post("me/apps/", body)) == (403, "guest_account")
    player = Caller(tokens.issue(ana.user, scopes=["read", "play"]))
    assert refusal(player.post("me/apps/", body)) == NO_SCOPE
    assert refusal(player.get("me/authorizations/")) == NO_SCOPE


def test_only_its_owner_changes_an_app(app, ana):
    path, body = f"me/apps/{app.id}/", {"name": "Otro", "redirect_uris": [f"{BACK}2"]}
    assert {ana.put(path, body).status_code, ana.delete(path).status_code} == {404}
    assert browser_of(ana.user).get(f"/account/apps/{app.id}/").status_code == 404
    browser_of(ana.user).post(f"/account/apps/{app.id}/delete/")
    assert app.open(ana).status_code == 200
    assert [ok(app.owner.put(path, body))] == app.owner.read_all("me/apps/")
    assert app.open(ana).status_code == 400


def test_a_form_sent_twice_registers_one_app(ana):
    form = {"name": " Bot ", "redirect_uris": f" {BACK}\r\n\r\n{BACK} ", "csrfmiddlewaretoken": "x"}
    first, second = (browser_of(ana.user).post("/account/apps/", form) for _ in range(2))
    assert first["Location"] == second["Location"]
    assert list(App.objects.values_list("name", "redirect_uris")) == [("Bot", [BACK])]


def test_its_tokens_obey_scopes_rates_and_suspension_and_are_not_stored(app, ana, settings):
    match = Match(ana, bots=["easy"])
    code = app.code(ana, scope="read")
    reader, player = Caller(ok(app.exchange(code))["access_token"]), app.sign_in(ana)
    assert match.view(reader)["you"]["hand"]
    assert refusal(match.move(reader, DRAW)) == NO_SCOPE
    ok(match.move(player, DRAW), 201)
    assert refusal(player.post("me/deletion/", {"password": PASSWORD})) == NO_SCOPE
    for path in ("me/export/", "me/tokens/", "me/authorizations/"):
        assert refusal(player.get(path)) == NO_SCOPE
    stored = everything_stored()
    assert not any(secret.lower() in stored for secret in (code, reader.token, player.token))

    settings.THROTTLE = True
    for _ in range(rates.RELATIONS.count):
        rates.RELATIONS.spend(ana.user.pk)
    assert refusal(player.put(f"players/{app.owner.username}/follow/")) == (429, "throttled")
    access.suspend(ana.user)
    assert refusal(player.get("me/")) == (401, "not_authenticated")


def test_a_move_reads_nothing_about_apps(ana):
    match = Match(ana, bots=["easy"])
    with CaptureQueriesContext(connection) as queries:
        ok(match.move(ana, DRAW), 201)
    asked = " ".join(query["sql"] for query in queries)
    assert "accounts_token" in asked
    assert "oauth" not in asked
    assert 'accounts_token"."authorization' not in asked


def test_an_app_keeps_its_own_webhooks_and_sees_no_others(app, ana, hook):
    mine, other = app.sign_in(ana, "read"), LocalApp().sign_in(ana)
    own, *others = (add_webhook(each, f"{hook}/{n}") for n, each in enumerate([mine, other, ana]))
    assert [row["id"] for row in app.sign_in(ana).read_all("webhooks/")] == [own]
    assert len(ana.read_all("webhooks/")) == 3
    assert "Bot familiar" in browser_of(ana.user).get("/notifications/webhooks/").text
    calls = [("GET", ""), ("POST", "secret/"), ("POST", "test/"), ("GET", "deliveries/")]
    for method, tail in [*calls, ("DELETE", "")]:
        assert mine.request(method, f"webhooks/{own}/{tail}").status_code < 300
        for pk in others:
            assert refusal(mine.request(method, f"webhooks/{pk}/{tail}")) == (404, "not_found")
    for caller in (app.sign_in(ana, "play"), Caller(tokens.issue(ana.user, scopes=["read"]))):
        assert refusal(caller.post("webhooks/", {"url": hook})) == NO_SCOPE
    for path in ("push/subscriptions/", "push/subscriptions/1/deliveries/"):
        assert refusal(mine.get(path)) == NO_SCOPE


def test_disconnecting_ends_all_that_the_app_made_and_nothing_else(app, ana, hook):
    manager, other = app.sign_in(ana, "read manage"), LocalApp().sign_in(ana)
    minted = Caller(ok(manager.post("me/tokens/", {"scopes": ["read"]}), 201)["token"])
    ok(manager.post(f"webhooks/{add_webhook(manager, hook)}/test/"), 202)
    ok(manager.post("push/subscriptions/", PushDevice(hook).subscription), 201)
    kept = add_webhook(ana, f"{hook}/mine")
    given = ana.read_all("me/authorizations/")[-1]
    assert (given["client_id"], given["scopes"]) == (app.client_id, ["read", "manage"])
    assert "Bot familiar" not in browser_of(ana.user).get("/account/tokens/").text
    ok(person().delete(f"me/authorizations/{given['id']}/"), 404)
    ok(ana.delete(f"me/authorizations/{given['id']}/"), 204)
    statuses = [each.get("me/").status_code for each in (manager, minted, other, ana)]
    assert statuses == [401, 401, 200, 200]
    assert Endpoint.objects.get().pk == kept


def test_an_app_can_give_up_its_own_tokens_only(app, ana, hook):
    first, second = app.sign_in(ana), app.sign_in(ana)
    add_webhook(first, hook)
    assert error_of(app.call("revoke", token=ana.token)) == "invalid_grant"
    assert error_of(LocalApp().call("revoke", token=first.token)) == "invalid_grant"
    for _again in range(2):
        ok(app.call("revoke", token=first.token))
    ok(first.get("me/"), 401)
    assert len(second.read_all("webhooks/")) == 1
    ok(app.call("revoke", token=second.token))
    assert ana.read_all("me/authorizations/") == ana.read_all("webhooks/") == []


def test_giving_up_the_last_token_spares_a_sign_in_that_is_under_way(app, ana):
    old, code = app.sign_in(ana), app.code(ana)
    ok(app.call("revoke", token=old.token))
    ok(Caller(ok(app.exchange(code))["access_token"]).get("me/"))


def test_the_caps(app, ana, hook, settings, monkeypatch):
    settings.THROTTLE = True
    monkeypatch.setattr(registration, "MOST_APPS", 2)
    monkeypatch.setattr(authorizations, "MOST_AUTHORIZATIONS", 1)
    monkeypatch.setattr(authorizations, "MOST_TOKENS_AN_APP", 2)
    register(app.owner)
    ok(app.owner.post("me/apps/", {"name": "Third", "device_flow": True}), 400)
    callers = [app.sign_in(ana) for _ in range(3)]
    assert [each.get("me/").status_code for each in callers] == [401, 200, 200]
    assert "Disconnect one" in LocalApp().open(ana, "allow").text
    for number in range(MOST_WEBHOOKS_AN_APP):
        add_webhook(callers[-1], f"{hook}/{number}")
    ok(callers[-1].post("webhooks/", {"url": hook}), 400)
    add_webhook(ana, hook)


def test_nobody_new_signs_in_to_a_suspended_accounts_app(app, ana):
    access.suspend(app.owner.user)
    assert app.open(ana).status_code == 400
    assert error_of(app.call("device")) == "invalid_client"


@pytest.mark.parametrize("door", ["api", "page", "admin", "account"])
def test_deleting_an_app_signs_everyone_out(app, hook, door):
    callers = [app.sign_in(person()) for _ in range(2)]
    add_webhook(callers[0], hook)
    ok(app.call("device"))
    if door == "api":
        ok(app.owner.delete(f"me/apps/{app.id}/"), 204)
    elif door == "page":
        browser_of(app.owner.user).post(f"/account/apps/{app.id}/delete/")
    elif door == "admin":
        admin = browser_of(person(is_staff=True, is_superuser=True).user)
        assert "Bot familiar" in admin.get("/admin/oauth/app/").text
        admin.post(f"/admin/oauth/app/{app.id}/delete/", {"post": "yes"})
    else:
        ok(app.owner.post("me/deletion/", {"password": PASSWORD}), 204)
    assert error_of(app.call("device")) == "invalid_client"
    jobs.erase_deleted_apps.run()
    assert [each.get("me/").status_code for each in callers] == [401, 401]
    assert not any(model.objects.exists() for model in (App, Authorization, Code, Endpoint))


@pytest.mark.usefixtures("any_order_of_receivers")
def test_apps_are_exported_and_erased_with_the_account(app, ana, hook):
    add_webhook(app.sign_in(ana), hook)
    own = register(ana, name="La mía")
    apps = exported(ana)["apps"]
    assert apps == {"connected": ana.read_all("me/authorizations/"), "registered": [own]}
    assert apps["connected"][0]["name"] == "Bot familiar"
    ok(ana.post("me/deletion/", {"password": PASSWORD}), 204)
    assert "la mía" not in everything_stored()
    assert not any(model.objects.exists() for model in (Authorization, Code, Endpoint))
    assert not Token.objects.filter(user=ana.user).exists()


@pytest.mark.parametrize("scopes", ["read,manage", "Read+manage+write", "read&scopes=manage"])
def test_a_link_fills_in_the_token_page_and_makes_nothing(ana, scopes):
    page = browser_of(ana.user).get(f"/account/tokens/?name=%22Mi+bot%22&scopes={scopes}")
    ticked = [box.data["value"] for box in page.context["form"]["scopes"] if box.data["selected"]]
    assert ticked == ["read", "manage"]
    assert 'value="&quot;Mi bot&quot;"' in page.text
    assert ("does not exist: write" in page.text) == ("write" in scopes)
    assert ana.user.tokens.count() == 1
