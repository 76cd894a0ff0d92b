"""What a mail server may say, and the ways of reaching one."""

import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMessage
from django.test import Client

from accounts.models import PendingMail
from accounts.notifications import account_mail
from accounts.notifications.models import Delivery
from accounts.notifications.transports import smtp as transport
from tests.accounts.notifications.support import deliver, let_pass, reader, states, tell, together
from tests.support.certificates import server_context
from tests.support.server import ROOT, clean_environment, wait_for
from tests.support.smtp import SmtpServer

TO = "author@example.test"


def send():
    return transport.send(EmailMessage("Hola", "Te toca", to=[TO]))


def queue_account_mail():
    ana = reader()
    account_mail.queue(ana.user, ana.address, "Hola", "accounts/mail/verify.txt", "/secret/")


def test_only_a_refusal_of_the_recipient_is_final_and_the_rest_is_logged(smtp, caplog):
    theirs = [
        f"550 5.1.1 <{TO}>: Recipient address rejected: User unknown in relay recipient table",
        f"550 <{TO}> No such user",
        "553 5.1.3 Bad recipient address syntax",
        "556 5.1.10 Null MX",
    ]
    ours = [
        "530 5.7.0 Authentication required",
        "530 Must issue a STARTTLS command first",
        f"553 5.7.1 <{TO}>: Sender address rejected: not logged in",
        "553 5.1.8 author... Domain of sender address does not exist",
        "553 sorry, that domain isn't in my list of allowed rcpthosts",
        f"554 5.7.1 <{TO}>: Relay access denied",
        "550 5.1.0 Sender address rejected: User unknown",
        "550 relay not permitted",
        "550 Sender verify failed",
        "450 4.1.1 Try later",
    ]
    for reply in theirs + ours:
        smtp.refusal = reply
        caplog.clear()
        outcome = send()
        logged = [r.getMessage() for r in caplog.records if r.name == transport.logger.name]
        assert (outcome.final, len(logged)) == (reply in theirs, int(reply in ours)), reply
        assert all(reply[:3] in line and "author" not in line for line in logged)


@pytest.mark.parametrize("step", ["MAIL", "DATA"])
def test_a_refusal_at_another_step_is_retried(db, settings, caplog, step):
    async def refuse(*arguments):
        return f"550 5.1.1 <{TO}> http://testserver/secret/"

    with type("Refusing", (SmtpServer,), {f"handle_{step}": refuse})() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        queue_account_mail()
        deliver()
    assert states() == ["waiting"]
    assert "550 5.1.1 [hidden] [hidden]" in caplog.text


def test_a_reminder_outlasts_a_fault_in_our_login(db, smtp):
    smtp.refusal = "530 5.7.0 Authentication required"
    tell(reader(), "reminder")
    deliver()
    smtp.refusal = None
    let_pass(seconds=6)
    deliver()
    assert (len(smtp.mails), states()) == (1, ["sent"])


@pytest.mark.parametrize(("reply", "runs"), [(None, 1), ("550 Who?", 1), ("450 Later", 10)])
def test_account_mail_is_erased_once_it_is_settled(db, smtp, reply, runs):
    smtp.refusal = reply
    queue_account_mail()
    for _ in range(runs):
        assert "/secret/" in PendingMail.objects.get().body
        let_pass(days=1)
        deliver()
    assert (PendingMail.objects.count(), Delivery.objects.count()) == (0, 0)


@pytest.mark.django_db(transaction=True)
def test_several_account_mails_go_at_once(smtp):
    for _ in range(3):
        queue_account_mail()
    smtp.gate.clear()

    def meanwhile():
        try:
            wait_for(lambda: smtp.held == 3, seconds=8)
        finally:
            smtp.gate.set()

    together(deliver, meanwhile)
    assert len(smtp.mails) == 3


def test_account_mail_is_in_the_metrics(db, smtp, settings):
    def measured(sample):
        text = Client().get("/metrics", headers={"Authorization": "Bearer m"}).text
        return float(text.split(f"chinchon_{sample} ")[1].split()[0])

    settings.METRICS_TOKEN, smtp.refusal = "m", "554 5.7.1 Relay access denied"
    queue_account_mail()
    let_pass(minutes=5)
    assert measured('overdue_seconds{work="delivery"}') >= 300
    assert measured('retrying_deliveries{channel="mail"}') == 0
    deliver()
    assert measured('retrying_deliveries{channel="mail"}') == 1


@pytest.mark.service
@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
@pytest.mark.parametrize(
    ("scheme", "speaks"),
    [("smtps", "tls"), ("smtp+ssl", "tls"), ("smtp+tls", "starttls")],
)
def test_each_form_of_the_address_signs_in_and_sends_over_tls(tmp_path, scheme, speaks):
    context, logins = server_context("localhost", tmp_path / "mail.pem"), []

    def note_login(server, session, envelope, mechanism, given):
        logins.append((*given, bool(server.transport.get_extra_info("ssl_object"))))
        return AuthResult(success=True)

    tls = {"ssl_context" if speaks == "tls" else "tls_context": context}
    with SmtpServer(authenticator=note_login, auth_require_tls=False, **tls) as server:
        environment = clean_environment(
            EMAIL_URL=f"{scheme}://ana:a%2Fb@localhost:{server.port}",
            SSL_CERT_FILE=str(tmp_path / "mail.pem"),
            CHINCHON_URL="https://chinchon.example",
            CHINCHON_DATA_DIR=str(tmp_path),
            DJANGO_SETTINGS_MODULE="chinchon_site.settings",
        )
        command = [sys.executable, "-m", "django", "sendtestemail", TO]
        subprocess.run(command, env=environment, cwd=ROOT, check=True)
    assert logins == [(b"ana", b"a/b", True)]
    assert [mail.greeting for mail in server.to(TO)] == ["chinchon.example"]


@pytest.mark.parametrize(
    ("site", "greeting"),
    [
        ("https://xn--chinchn-q0a.example:8443", "xn--chinchn-q0a.example"),
        ("http://localhost:8000", "[127.0.0.1]"),
        ("http://192.0.2.7:8000", "[127.0.0.1]"),
        ("http://[::1]:8000", "[127.0.0.1]"),
    ],
)
def test_we_greet_with_the_site_s_name_or_else_our_address(db, smtp, settings, site, greeting):
    settings.EMAIL_BACKEND = "accounts.notifications.transports.smtp.EmailBackend"
    settings.SITE_URL = site
    queue_account_mail()
    deliver()
    [mail] = smtp.mails
    assert mail.greeting == greeting
    assert f"@{urlsplit(site).hostname}>".encode() in mail.raw  # The Message-ID.


def test_smtps_never_sends_in_the_clear_or_to_a_stranger(smtp, settings, tmp_path):
    settings.EMAIL_USE_SSL = True
    assert send().error
    with SmtpServer(ssl_context=server_context("localhost", tmp_path / "mail.pem")) as stranger:
        settings.EMAIL_HOST, settings.EMAIL_PORT = "localhost", stranger.port
        assert send().error
    assert smtp.mails + stranger.mails == []
