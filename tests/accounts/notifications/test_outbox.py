import json
import time
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from accounts.notifications import outbox, sender
from accounts.notifications.jobs import prune_delivery_log
from accounts.notifications.models import Delivery, Endpoint, Notification
from accounts.notifications.transports import outbound
from accounts.notifications.transports.message import Outcome
from tests.accounts.notifications.support import (
    add_webhook,
    deliver,
    let_pass,
    reader,
    states,
    tell,
    together,
)
from tests.support.callers import ok, person, sign_up
from tests.support.receivers import PushDevice, Receiver
from tests.support.server import Server, wait_for

pytestmark = pytest.mark.django_db
with_threads = pytest.mark.django_db(transaction=True)


@with_threads
def test_jobs_that_run_at_once_send_each_message_once_and_in_order(smtp, receiver):
    people = [reader() for _ in range(5)]
    for number, caller in enumerate(people):
        add_webhook(caller, f"{receiver.origin}/{number}")
        for game in ("g1", "g2", "g3"):
            tell(caller, game=game)

    together(deliver, deliver, deliver)

    assert set(states()) == {"sent"}
    for number, caller in enumerate(people):
        assert len(smtp.to(caller.address)) == 1
        sent = [json.loads(request.body) for request in receiver.at(f"/{number}")]
        assert [each["data"]["number"] for each in sent] == [1, 2, 3]


def test_what_a_dead_worker_held_is_sent_when_its_lease_ends(smtp, settings):
    tell(reader())
    [destination] = outbox.due_destinations("mail", 1)
    abandoned = outbox.lease(destination)
    deliver()
    assert smtp.mails == []

    let_pass(seconds=settings.DELIVERY_LEASE_SECONDS)
    deliver()
    outbox.settle(abandoned, Outcome("timeout"))  # It was only asleep, and is too late.
    assert (len(smtp.mails), states()) == (1, ["sent"])


@with_threads
def test_a_send_that_outlasts_its_lease_keeps_it(smtp, settings):
    settings.DELIVERY_LEASE_SECONDS = 1.5
    tell(reader())
    smtp.gate.clear()

    def second_worker():
        wait_for(lambda: smtp.held)
        time.sleep(1.6)
        first_lease_end = Delivery.objects.get().attempted_at + timedelta(seconds=1.6)
        try:
            wait_for(lambda: Delivery.objects.get().due_at > first_lease_end, seconds=8)
        finally:
            smtp.gate.set()

    together(deliver, second_worker)
    assert (len(smtp.mails), Delivery.objects.get().attempts) == (1, 1)


@with_threads
def test_a_receiver_that_hangs_holds_up_nobody_else(smtp, receiver, settings, monkeypatch):
    monkeypatch.setattr(outbound, "TIMEOUT_SECONDS", 60)
    monkeypatch.setitem(sender.AT_ONCE, "webhook", 2)
    ana, luis = person(), reader()
    with Receiver() as stuck:
        settings.ALLOWED_HOOKS = [receiver.origin, stuck.origin]
        stuck.gate.clear()
        add_webhook(ana, stuck.origin)
        add_webhook(luis, receiver.origin)
        ok(luis.post("push/subscriptions/", PushDevice(receiver.origin).subscription), 201)
        for game in range(6):
            tell(ana, game=f"g{game}")

        def meanwhile():
            try:
                wait_for(lambda: stuck.requests)
                tell(luis)
                wait_for(lambda: smtp.mails and len(receiver.requests) == 2)
                assert len(stuck.requests) == 1
            finally:
                stuck.gate.set()

        together(deliver, meanwhile)
    assert set(states()) == {"sent"}


@with_threads
@pytest.mark.parametrize(("known", "held"), [(False, 40), (True, 2)])
def test_many_receivers_that_hang_hold_up_nobody_else(receiver, settings, monkeypatch, known, held):
    monkeypatch.setattr(outbound, "TIMEOUT_SECONDS", 60)
    monkeypatch.setitem(sender.HANGING_AT_ONCE, "webhook", 2)
    if known:  # Then there may be more of them than there is room for.
        monkeypatch.setitem(sender.AT_ONCE, "webhook", 2)
    ana, luis = person(), person()
    with Receiver() as stuck:
        settings.ALLOWED_HOOKS = [receiver.origin, stuck.origin]
        stuck.gate.clear()
        for number in range(40):
            add_webhook(ana, f"{stuck.origin}/{number}")
        Endpoint.objects.update(hangs=known)
        add_webhook(luis, receiver.origin)
        tell(ana)

        def meanwhile():
            try:
                wait_for(lambda: len(stuck.requests) == held)
                tell(luis)
                wait_for(lambda: receiver.requests)
                assert len(stuck.requests) == held
            finally:
                stuck.gate.set()

        together(deliver, meanwhile)
    assert set(states()) == {"sent"}
    assert not Endpoint.objects.filter(hangs=True).exists()


def test_a_timeout_marks_its_endpoint_as_hanging(receiver, monkeypatch):
    assert 15 <= outbound.TIMEOUT_SECONDS <= 30
    monkeypatch.setattr(outbound, "TIMEOUT_SECONDS", 0.1)
    receiver.gate.clear()
    add_webhook(ana := person(), receiver.origin)
    tell(ana)
    deliver()
    assert Endpoint.objects.get().hangs


@with_threads
def test_a_run_that_goes_on_still_reports_that_it_is_well(receiver):
    receiver.gate.clear()
    add_webhook(ana := person(), receiver.origin)
    tell(ana)
    sender.deliver_due({"webhook"}, still_working=receiver.gate.set)
    assert states() == ["sent"]


@pytest.mark.service
def test_a_server_stops_without_waiting_for_a_receiver_and_sends_again(tmp_path, receiver):
    receiver.gate.clear()
    options = {"CHINCHON_ALLOWED_HOOKS": receiver.origin, "CHINCHON_DELIVERY_LEASE": "1"}
    with Server(tmp_path, **options) as site:
        ana = sign_up(site)
        ok(ana.post(f"{add_webhook(ana, receiver.origin)['path']}test/"), 202)
        wait_for(lambda: receiver.requests)
        site.stop()
        assert site.process.returncode == 0
        receiver.gate.set()
        site.start()
        # Had it waited for the timeout, the test would have failed for good.
        wait_for(lambda: len(receiver.requests) == 2)


def test_a_delivery_that_raises_is_postponed_and_stops_no_other(smtp):
    broken, luis = reader(), reader()
    User.objects.filter(pk=broken.user.pk).update(time_zone="Nowhere/Land")
    tell(broken)
    tell(luis)
    deliver()
    assert states() == ["waiting", "sent"]
    assert Delivery.objects.get(state="waiting").due_at > timezone.now()


def test_old_logs_are_pruned_but_nothing_owed(smtp):
    ana = reader()
    for game in ("old", "recent"):
        tell(ana, game=game)
    deliver()
    tell(ana, game="owed")
    long_ago = timezone.now() - timedelta(days=15)
    Delivery.objects.exclude(notification__game="recent").update(created_at=long_ago)
    prune_delivery_log.run()
    assert {row.notification.game for row in Delivery.objects.all()} == {"recent", "owed"}
    assert Notification.objects.count() == 3
