"""A public site has a mail server, or has said that it has none and then promises no mail."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from accounts.models import PendingMail
from accounts.notifications.models import Delivery
from chinchon_site.operations.local_services import free_port
from tests.accounts.notifications.support import reader, tell
from tests.support.accounts import browser_of
from tests.support.callers import PASSWORD, Caller, ok, person, refusal
from tests.support.server import Server
from tests.support.stack import probe, refused

ADDRESS = "ana@example.test"


@pytest.fixture
def _mail_off(db, settings):
    settings.SENDS_MAIL = False


def text_of(browser, page):
    answer = browser.get(reverse(page))
    assert answer.status_code == 200
    return strip_tags(answer.text)


@pytest.mark.service
def test_an_https_site_starts_only_once_mail_is_set_up_or_off(tmp_path):
    site = {"CHINCHON_URL": "https://localhost"}
    for command in (["serve", "--port=0"], ["check", "--deploy"]):
        assert "EMAIL_URL is not set" in refused(tmp_path, *command, **site)
    redis = f"redis://127.0.0.1:{free_port()}"
    assert "EMAIL_URL is not set" in refused(tmp_path, "worker", REDIS_URL=redis, **site)
    with Server(tmp_path, EMAIL_URL="off", **site) as server:
        page = probe(server, "account/password/reset/", **{"X-Forwarded-Proto": "https"})
        assert "Este sitio no envía correos." in page.text


@pytest.mark.usefixtures("_mail_off")
def test_the_api_refuses_what_needs_a_mail_and_queues_none():
    account = {"username": "ana", "password": PASSWORD, "email": ADDRESS}
    ana = Caller(ok(Caller().post("accounts/", account), 201)["token"], "ana")
    for answer in (
        Caller().post("password-resets/", {"email": ADDRESS}),
        ana.put("me/email/", {"email": ADDRESS, "password": PASSWORD}),
        ana.post("me/email/link/"),
    ):
        assert refusal(answer) == (409, "mail_off")
    assert not ok(ana.put("me/email/", {"email": None, "password": PASSWORD}))["pending_email"]

    verified = reader()
    tell(verified, "reminder")
    assert ok(verified.get("notifications/settings/"))["mail_address"] is None
    assert (PendingMail.objects.count(), Delivery.objects.count()) == (0, 0)


@pytest.mark.usefixtures("_mail_off")
def test_no_page_promises_a_mail():
    promise = re.compile(r"mail|we will send|write to|recover your|forget your", re.IGNORECASE)
    visitor, member = browser_of(), browser_of(person().user)
    for browser, page in [
        (visitor, "account_signup"),
        (member, "account"),
        (member, "notification-settings"),
    ]:
        assert not promise.search(text_of(browser, page)), page
    for browser, page in [(visitor, "account_reset_password"), (member, "account_email")]:
        text = text_of(browser, page)
        assert "This site sends no mail." in text
        assert not re.search("Send me|Save the address", text)


@pytest.mark.usefixtures("_mail_off")
def test_settings_are_saved_and_an_address_removed_all_the_same():
    ana = reader()
    browser = browser_of(ana.user)
    assert browser.post(reverse("notification-settings"), {"time_zone": "UTC"}).status_code == 302
    assert ok(ana.get("notifications/settings/"))["mail"] == "prompt"
    assert "Remove my address" in text_of(browser, "account_email")
    browser.post(reverse("account_email"), {"remove": "", "password": PASSWORD})
    assert ok(ana.get("me/"))["email"] is None
