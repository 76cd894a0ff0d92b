import base64
import json
import time
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone
from py_vapid import Vapid

from accounts.notifications import inbox
from accounts.notifications.transports import push
from tests.accounts.notifications.support import (
    choose,
    deliver,
    let_pass,
    outdate,
    quiet_now,
    signed_in,
    states,
    tell,
)
from tests.support.callers import Caller, ok, person
from tests.support.receivers import PushDevice, Receiver

DEVICES = "push/subscriptions/"


@pytest.fixture
def ana(db):
    return person()


@pytest.fixture
def phone(ana, receiver):
    device = PushDevice(f"{receiver.origin}/phone")
    device.id = ok(ana.post(DEVICES, device.subscription), 201)["id"]
    return device


def test_a_push_is_encrypted_for_the_device_and_signed_by_the_site(ana, phone, receiver):
    tell(ana, about=[person("Íñigo")], deadline=timezone.now() + timedelta(hours=2))
    deliver()

    [request] = receiver.requests
    message = phone.read(request)
    assert (message["title"], message["url"]) == ("Te toca contra Íñigo", "/games/g1/")
    assert message["body"].startswith("Tienes hasta el ")
    assert (request.headers["content-encoding"], request.headers["urgency"]) == (
        "aes128gcm",
        "high",
    )
    assert 3600 < int(request.headers["ttl"]) <= 7200
    authorization = request.headers["authorization"]
    assert Vapid.verify(authorization)
    assert authorization.endswith(f"k={ok(Caller().get('push/key/'))['public_key']}")
    claims = json.loads(base64.urlsafe_b64decode(authorization.split(".")[1] + "=="))
    assert claims["aud"] == receiver.origin


@pytest.mark.parametrize(
    ("status", "left", "devices"),
    [
        (404, [], 0),
        (410, [], 0),
        (403, ["failed"], 1),
        (429, ["waiting"], 1),
        (502, ["waiting"], 1),
    ],
)
def test_what_the_push_service_answers(ana, phone, receiver, status, left, devices):
    receiver.status = status
    tell(ana)
    deliver()
    assert (states(), len(ana.read_all(DEVICES))) == (left, devices)


@pytest.mark.parametrize(
    ("change", "state"),
    [
        (outdate, "dropped"),
        (lambda caller: choose(caller, push=False), "dropped"),
        (lambda caller: choose(caller, **quiet_now()), "waiting"),
    ],
)
def test_what_changed_meanwhile_stops_the_push(ana, phone, receiver, change, state):
    tell(ana)
    change(ana)
    deliver()
    assert (receiver.requests, states()) == ([], [state])


def test_a_live_turn_is_pushed_only_to_who_did_not_see_it(ana, phone, receiver):
    tell(ana, game="watched", slow=False)
    tell(ana, game="missed", slow=False)
    inbox.mark_read(ana.user.pk, "watched")
    let_pass(seconds=3)
    deliver()
    assert [phone.read(request)["url"] for request in receiver.requests] == ["/games/missed/"]


def test_a_test_ignores_quiet_hours(ana, phone, receiver):
    choose(ana, **quiet_now())
    ok(ana.post(f"{DEVICES}{phone.id}/test/"), 202)
    deliver()
    assert phone.read(receiver.requests[0])["title"] == "Los avisos funcionan en este dispositivo"


def test_a_browser_belongs_to_whoever_subscribed_it_last(ana, phone):
    assert ok(ana.post(DEVICES, phone.subscription), 201)["id"] == phone.id
    luis = person()
    ok(luis.post(DEVICES, PushDevice(phone.subscription["endpoint"]).subscription), 201)
    assert len(ana.read_all(DEVICES)) == 1  # The address alone is not enough.
    ok(luis.post(DEVICES, phone.subscription), 201)
    assert (len(ana.read_all(DEVICES)), len(luis.read_all(DEVICES))) == (0, 1)


def test_signing_out_ends_that_browsers_pushes_only(ana, phone, receiver):
    browser, shared = signed_in(ana), PushDevice(f"{receiver.origin}/library")
    ok(browser.post(f"/api/v1/{DEVICES}", shared.subscription, "application/json"), 201)
    browser.logout()
    assert [device["id"] for device in ana.read_all(DEVICES)] == [phone.id]


def test_the_oldest_device_makes_room(ana, phone, receiver):
    for number in range(10):
        ok(ana.post(DEVICES, PushDevice(f"{receiver.origin}/{number}").subscription), 201)
    kept = [device["id"] for device in ana.read_all(DEVICES)]
    assert len(kept) == 10
    assert phone.id not in kept


@pytest.mark.parametrize(
    "keys", [{"auth": "c2hvcnQ"}, {"auth": "ñ"}, {"p256dh": "BA" + "A" * 85}, {"p256dh": "!"}]
)
def test_keys_that_cannot_encrypt_are_refused(ana, receiver, keys):
    subscription = PushDevice(receiver.origin).subscription
    subscription["keys"] |= keys
    assert list(ok(ana.post(DEVICES, subscription), 400)["errors"]) == ["keys"]


def claims_of(request):
    return json.loads(
        base64.urlsafe_b64decode(request.headers["authorization"].split(".")[1] + "==")
    )


@pytest.mark.parametrize(
    ("site", "sender", "contact"),
    [
        ("https://cartas.example.org:8443", "a@localhost", "https://cartas.example.org"),
        ("https://localhost", "Ana <ana@example.org>", "mailto:ana@example.org"),
        ("http://localhost:8000", "no-reply@localhost", "mailto:no-reply@example.com"),
        ("https://127.0.0.1", "no-reply@127.0.0.1", "mailto:no-reply@example.com"),
        ("https://app.localhost", "a@Casa.LOCAL", "mailto:no-reply@example.com"),
    ],
)
def test_the_contact_is_never_a_local_name(ana, phone, receiver, settings, site, sender, contact):
    settings.SITE_URL, settings.DEFAULT_FROM_EMAIL = site, sender
    tell(ana)
    deliver()
    assert claims_of(receiver.requests[0])["sub"] == contact


def test_a_token_serves_one_push_service_for_hours(ana, phone, receiver, settings, monkeypatch):
    start = time.time() // 86400 * 86400
    with Receiver() as other:
        settings.ALLOWED_HOOKS = [receiver.origin, other.origin]
        ok(ana.post(DEVICES, PushDevice(other.origin).subscription), 201)
        for hours in (0, 5, 7):
            monkeypatch.setattr(
                push, "time", SimpleNamespace(time=lambda h=hours: start + h * 3600)
            )
            tell(ana)
            deliver()
    first, second, third = (request.headers["authorization"] for request in receiver.requests)
    assert first == second != third
    assert claims_of(receiver.requests[2])["exp"] == start + 19 * 3600
    assert {claims_of(request)["aud"] for request in other.requests} == {other.origin}


def test_a_push_whose_deadline_has_passed_still_has_time_to_arrive(ana, phone, receiver):
    tell(ana, deadline=timezone.now())
    deliver()
    assert receiver.requests[0].headers["ttl"] == "60"


def test_a_403_is_logged_without_the_devices_address(ana, phone, receiver, caplog):
    receiver.status = 403
    tell(ana)
    deliver()
    assert "with 403" in caplog.text
    assert "/phone" not in caplog.text


def test_a_browsers_new_subscription_replaces_its_old_one(ana, phone, receiver):
    browser = signed_in(ana)
    for name in ("old", "new", "new"):
        subscription = PushDevice(f"{receiver.origin}/{name}").subscription
        latest = ok(browser.post(f"/api/v1/{DEVICES}", subscription, "application/json"), 201)
    assert [device["id"] for device in ana.read_all(DEVICES)] == [phone.id, latest["id"]]
