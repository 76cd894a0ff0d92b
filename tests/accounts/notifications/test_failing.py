"""Webhooks and devices that ask for time, or keep failing."""

import time
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.http import http_date

from accounts.notifications.models import Delivery, Endpoint
from accounts.notifications.transports import outbound
from tests.accounts.notifications.support import (
    add_webhook,
    deliver,
    let_pass,
    reader,
    signed_in,
    states,
    tell,
)
from tests.support.callers import ok, person
from tests.support.receivers import PushDevice

pytestmark = pytest.mark.django_db


def add_device(caller, url):
    return ok(caller.post("push/subscriptions/", PushDevice(url).subscription), 201)


def fail(caller, times):
    for _ in range(times):
        tell(caller)
        deliver()


def test_retry_after_is_seconds_or_a_date_and_is_bounded(receiver):
    def asked(value):
        receiver.status, receiver.headers = 429, {"Retry-After": value}
        return outbound.post(receiver.origin, b"", {}).retry_after

    assert [asked(value) for value in ("120", "9" * 5000, http_date(2**33))] == [120, 3600, 3600]
    assert 500 < asked(http_date(time.time() + 600)) <= 600
    assert {asked(value) for value in ("", "-5", "soon", "nan", "²", http_date(1))} == {0}


@pytest.mark.parametrize("add", [add_webhook, add_device])
def test_retry_after_holds_back_everything_for_that_endpoint(receiver, add):
    add(ana := person(), receiver.origin)
    receiver.status, receiver.headers = 429, {"Retry-After": "600"}
    fail(ana, 2)
    receiver.status = 200
    let_pass(seconds=500)
    deliver()
    assert (len(receiver.requests), states()) == (1, ["waiting"] * 2)
    let_pass(seconds=220)
    deliver()
    assert states() == ["sent"] * 2


def test_what_failed_together_is_not_retried_together(receiver):
    ana, began = person(), timezone.now()
    receiver.status, receiver.headers = 503, {"Retry-After": "3600"}
    for number in range(8):
        add_webhook(ana, f"{receiver.origin}/{number}")
    fail(ana, 1)
    first, *_, last = sorted(row.due_at for row in Delivery.objects.all())
    assert began + timedelta(hours=1) <= first < last - timedelta(seconds=30)


@pytest.mark.parametrize(
    ("language", "subject", "words"),
    [
        ("en", "We have switched off your webhook", "kept failing for days"),
        ("es", "Desactivamos tu webhook", "lleva días fallando"),
    ],
)
@pytest.mark.sqlite
def test_a_webhook_that_keeps_failing_is_switched_off_with_word(
    smtp, receiver, language, subject, words
):
    ana, receiver.status = reader(language=language), 500
    hook = add_webhook(ana, receiver.origin)
    fail(ana, 10)
    assert ok(ana.get(hook["path"]))["active"] is True
    let_pass(days=3)
    deliver()

    assert ok(ana.get(hook["path"]))["active"] is False
    assert "waiting" not in states()
    [mail] = [mail for mail in smtp.mails if not mail["List-Unsubscribe"]]
    page, browser = f"/notifications/{hook['path']}", signed_in(ana)
    assert (mail["Subject"], words in mail.text, page in mail.text) == (subject, True, True)
    asking = {"headers": {"Accept-Language": language}}
    assert words in browser.get(page, **asking).text
    assert subject in browser.get("/notifications/", **asking).text

    receiver.status = 200
    ok(ana.post(f"{hook['path']}test/"), 202)
    deliver()
    assert {"active": True, "failing_since": None}.items() <= ok(ana.get(hook["path"])).items()
    assert subject not in browser.get("/notifications/", **asking).text


def test_a_device_that_keeps_failing_is_removed_with_word(smtp, receiver):
    ana, receiver.status = reader(), 403
    add_device(ana, receiver.origin)
    fail(ana, 1)
    let_pass(days=3)
    fail(ana, 8)
    assert ana.read_all("push/subscriptions/")[0]["failing_since"]
    fail(ana, 1)
    assert ana.read_all("push/subscriptions/") == []
    assert "Notifications are not reaching your device" in [mail["Subject"] for mail in smtp.mails]


def test_one_success_wipes_the_slate(receiver):
    add_device(ana := person(), receiver.origin)
    receiver.status = 403
    fail(ana, 9)
    let_pass(days=3)
    for receiver.status in (201, 403):
        fail(ana, 1)
    assert Endpoint.objects.get().failures == 1
