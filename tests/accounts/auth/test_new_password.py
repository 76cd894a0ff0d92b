"""A new password ends whatever a thief could have set up with the old one."""

import pytest
from django.contrib.auth.management.commands import changepassword
from django.core.management import call_command

from accounts.auth import passwords, tokens
from accounts.models import User
from accounts.notifications import endpoints
from accounts.notifications.models import Endpoint
from accounts.services.selectors import pending_address
from chinchon_site.core.refusals import NotAuthenticated
from tests.accounts.notifications.support import add_webhook, reader
from tests.accounts.oauth.support import LocalApp, error_of
from tests.support.accounts import browser_of, link_in, sent_mail
from tests.support.callers import PASSWORD, Caller, ok
from tests.support.receivers import PushDevice, Receiver

pytestmark = pytest.mark.django_db

CHANGE = {"password": PASSWORD, "new_password": "caballo de copas"}
DEVICES = "push/subscriptions/"


@pytest.fixture
def origin(settings):
    with Receiver() as receiver:
        settings.ALLOWED_HOOKS = [receiver.origin]
        yield receiver.origin


def subscribe(caller, url):
    ok(caller.post(DEVICES, PushDevice(url).subscription), 201)


def reset(ana):
    ok(Caller().post("password-resets/", {"email": ana.address}), 202)
    browser = browser_of()
    form = browser.get(link_in(sent_mail()[-1].body), follow=True)
    assert "connected apps and webhooks will stop working" in form.text
    assert browser.post(form.request["PATH_INFO"], CHANGE).status_code == 302


@pytest.mark.parametrize(
    ("way", "kept"),
    [
        ("reset", None),
        ("command", None),
        ("page", "browser"),
        ("cookie", "browser"),
        ("token", "token"),
        ("app", "app"),
    ],
)
def test_only_the_callers_own_token_and_device_stay(way, kept, origin, monkeypatch):
    ana, app, other_app = reader(), LocalApp(), LocalApp()
    browser, thief = browser_of(ana.user), Caller(tokens.issue(ana.user))
    callers = {
        "token": ana,
        "thief": thief,
        "app": app.sign_in(ana, "read manage"),
        "same-app": app.sign_in(ana, "read manage"),
        "other-app": other_app.sign_in(ana, "read manage"),
    }
    for name, caller in callers.items():
        subscribe(caller, f"{origin}/{name}")
        add_webhook(caller, f"{origin}/hook/{name}")
    phone = PushDevice(f"{origin}/browser").subscription
    ok(browser.post(f"/api/v1/{DEVICES}", phone, "application/json"), 201)
    code = app.code(ana)
    device_code = ok(app.call("device"))
    browser.post(f"/device/?user_code={device_code['user_code']}", {"allow": ""})
    ok(thief.put("me/email/", {"email": "thief@example.test", "password": PASSWORD}))

    if way == "reset":
        reset(ana)
    elif way == "command":
        monkeypatch.setattr(changepassword.getpass, "getpass", lambda prompt: "caballo de copas")
        call_command("changepassword", ana.username)
    elif way == "page":
        assert browser.post("/account/password/", CHANGE).status_code == 302
    elif way == "cookie":
        ok(browser.put("/api/v1/me/password/", CHANGE, "application/json"), 204)
    else:
        ok(callers[way].put("me/password/", CHANGE), 204)

    working = {name for name, caller in callers.items() if caller.get("me/").status_code == 200}
    if browser.get("/account/").status_code == 200:
        working.add("browser")
    assert working == {kept} - {None}
    assert [one.url for one in Endpoint.objects.all()] == [f"{origin}/{name}" for name in working]
    assert ana.user.authorizations.count() == (kept == "app")
    assert error_of(app.exchange(code)) == "invalid_grant"
    assert error_of(app.poll(device_code)) != "authorization_pending"
    assert pending_address(ana.user) is None


@pytest.mark.parametrize("way", ["page", "token", "command"])
def test_a_change_removes_a_pending_address_that_is_the_only_one(way, monkeypatch):
    ana = reader(verified=False)
    if way == "page":
        page = browser_of(ana.user).post("/account/password/", CHANGE, follow=True)
        assert f"We have removed {ana.address}" in page.text
    elif way == "token":
        ok(ana.put("me/password/", CHANGE), 204)
    else:
        monkeypatch.setattr(changepassword.getpass, "getpass", lambda prompt: "caballo de copas")
        call_command("changepassword", ana.username)
    ok(Caller().post("password-resets/", {"email": ana.address}), 202)
    assert (pending_address(ana.user), sent_mail()) == (None, [])


def test_a_reset_keeps_only_the_pending_address_that_got_its_link():
    ana = reader(verified=False)
    reset(ana)
    assert pending_address(ana.user) == ana.address

    ok(Caller().post("password-resets/", {"email": ana.address}), 202)
    link, thief = link_in(sent_mail()[-1].body), Caller(tokens.issue(User.objects.get()))
    ok(thief.put("me/email/", {"email": "thief@example.test", "password": CHANGE["new_password"]}))
    assert "This link has expired" in browser_of().get(link, follow=True).text


def test_a_call_that_was_let_in_with_the_old_password_leaves_no_key(origin):
    ana = reader()
    as_let_in = User.objects.get(pk=ana.user.pk)
    reset(ana)
    with pytest.raises(NotAuthenticated):
        tokens.issue(as_let_in)
    with pytest.raises(NotAuthenticated):
        endpoints.add_webhook(as_let_in, origin)
    with pytest.raises(NotAuthenticated):
        passwords.change(as_let_in, PASSWORD, "rey de bastos 12")


def test_the_admin_changes_a_password_on_the_sites_own_page():
    browser = browser_of(reader(is_staff=True).user)
    assert browser.get("/admin/password_change/").url == "/account/password/"


def test_no_reset_goes_to_a_pending_address_beside_a_verified_one():
    ok(reader().put("me/email/", {"email": "typo@example.test", "password": PASSWORD}))
    sent_mail().clear()
    ok(Caller().post("password-resets/", {"email": "typo@example.test"}), 202)
    assert sent_mail() == []
