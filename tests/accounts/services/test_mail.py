from email import message_from_bytes, policy
from queue import Queue

import pytest
from aiosmtpd.controller import Controller
from django.utils import timezone

from accounts.models import PendingMail
from accounts.notifications.models import Delivery
from chinchon_site.operations.local_services import free_port
from tests.support.accounts import ask_for_token, browser_of, link_in, sent_mail, verify
from tests.support.callers import PASSWORD, Caller, ok, person, refusal, sign_up
from tests.support.server import Server

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "caballo de copas"


class Postbox(Queue):
    async def handle_DATA(self, server, session, envelope):
        self.put(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def __enter__(self):
        self.smtp.start()

    def __exit__(self, *exception):
        self.smtp.stop()

    def __init__(self):
        super().__init__()
        self.port = free_port()
        self.smtp = Controller(self, hostname="127.0.0.1", port=self.port)


def test_an_address_signs_in_only_once_verified():
    body = {"username": "ana", "password": PASSWORD, "email": "Ana@Example.com"}
    ok(Caller().post("accounts/", body, headers={"Accept-Language": "es"}), 201)
    [message] = sent_mail()
    assert (message.to, message.subject) == (["ana@example.com"], "Confirma tu correo en Chinchón")
    browser, link = browser_of(), link_in(message.body)
    assert browser.get(link).context["can_confirm"]
    assert refusal(ask_for_token("ana@example.com")) == (401, "bad_credentials")
    browser.post(link)
    ok(ask_for_token("ANA@example.com "), 201)
    assert "has been used already" in browser.post(link, follow=True).text
    assert browser.post("/login/", {"login": "Ana@example.com", "password": PASSWORD}).url == "/"


def test_the_old_address_serves_until_the_new_one_is_verified():
    ana = person()
    verify(ana, "old@example.com")
    ok(ana.put("me/email/", {"email": "typo@example.com", "password": PASSWORD}))
    mistyped = link_in(sent_mail()[-1].body)
    me = ok(ana.put("me/email/", {"email": "new@example.com", "password": PASSWORD}))
    browser_of().post(mistyped)
    assert ok(ana.get("me/")) == me
    assert (me["email"], me["pending_email"]) == ("old@example.com", "new@example.com")
    ok(ana.post("me/email/link/"), 202)
    browser_of().post(link_in(sent_mail()[-1].body))
    me = ok(ana.get("me/"))
    assert (me["email"], me["pending_email"]) == ("new@example.com", None)
    assert refusal(ana.post("me/email/link/")) == (409, "nothing_to_verify")
    assert refusal(ana.put("me/email/", {"email": None, "password": "no"})) == (400, "invalid")
    assert ok(ana.put("me/email/", {"email": None, "password": PASSWORD}))["email"] is None


def test_two_accounts_cannot_verify_one_address():
    ana, luis = person(), person()
    verify(ana, "casa@example.com")
    verify(luis, "casa@example.com")
    assert ok(luis.get("me/"))["email"] is None
    assert ok(ask_for_token("casa@example.com"), 201)["username"] == ana.username


def test_a_reset_link_works_once_and_signs_other_browsers_out():
    ana = person("ana", language="es")
    verify(ana, "ana@example.com")
    elsewhere, browser = browser_of(ana.user), browser_of()
    for email in ("nobody@example.com", "ANA@example.com"):
        ok(Caller().post("password-resets/", {"email": email}), 202)
    _verification, message = sent_mail()
    assert message.body.startswith("Hola, ana:")
    form = browser.get(link_in(message.body)).url
    assert browser.post(form, {"new_password": "short"}).context["form"].errors
    browser.post(form, {"new_password": NEW_PASSWORD})
    assert browser.get("/account/").status_code == 200
    assert elsewhere.get("/account/").status_code == 302
    assert browser_of().get(link_in(message.body)).context["token_fail"]
    ok(ask_for_token("ana", NEW_PASSWORD), 201)


def test_mail_waits_for_a_server_that_is_down_and_then_goes_once(settings):
    postbox = Postbox()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", postbox.port
    body = {"username": "ana", "password": PASSWORD, "email": "ana@example.com"}
    ok(Caller().post("accounts/", body), 201)
    sent_mail()
    assert Delivery.objects.get(account_mail=PendingMail.objects.get()).due_at > timezone.now()
    with postbox:
        Delivery.objects.update(due_at=timezone.now())
        sent_mail()
        sent_mail()
    assert postbox.qsize() == 1
    assert not PendingMail.objects.exists()
    assert not Delivery.objects.exists()


def test_the_environment_chooses_the_mail_server_and_the_sender(server, tmp_path):
    assert f"mail goes to {server.data_dir / 'mail'}" in server.log.read_text()
    postbox = Postbox()
    smtp = {"EMAIL_URL": f"smtp://127.0.0.1:{postbox.port}", "CHINCHON_FROM_EMAIL": "a@example.com"}
    with postbox, Server(tmp_path, **smtp) as site:
        sign_up(site, email="ana@example.com")
        message = postbox.get(timeout=30)
    assert message["From"] == "a@example.com"
    assert link_in(message.get_content()).startswith(site.url)
    assert "mail goes to" not in site.log.read_text()


@pytest.mark.parametrize(
    "path", ["email/cut-short", "password/reset/1-cut", "password/reset/zzzzzzzzzzzz-set-password"]
)
def test_a_damaged_link_says_so(path):
    person()
    assert "This link has expired" in browser_of().get(f"/account/{path}/").text
