from datetime import timedelta

from allauth.account.models import EmailAddress
from django.db import connection
from django.db.models import F
from django.test import Client
from django.utils import timezone

from accounts.notifications import inbox
from accounts.notifications.jobs import deliver_notifications
from accounts.notifications.models import Delivery, Endpoint, Notification
from chinchon_site.core.transactions import write_transaction
from tests.support.callers import ok, person
from tests.support.server import at_once

deliver = deliver_notifications.run


def reader(username=None, verified=True, language="en", **fields):
    """A person with an `address`."""
    caller = person(username, language=language, **fields)
    caller.address = f"reader{caller.user.pk}@example.test"
    EmailAddress.objects.create(user=caller.user, email=caller.address, verified=verified)
    return caller


def tell(caller, kind="your_turn", game="g1", about=(), slow=True, **fields):
    ids = tuple(other.user.pk for other in about)
    with write_transaction():
        inbox.post([inbox.NewNotification(caller.user.pk, kind, game, ids, slow=slow, **fields)])


def outdate(caller, game="g1"):
    with write_transaction():
        inbox.post([], outdated=[inbox.Outdated(caller.user.pk, game, ("your_turn", "reminder"))])


def choose(caller, **settings):
    return ok(caller.patch("notifications/settings/", settings))


def add_webhook(caller, url):
    webhook = ok(caller.post("webhooks/", {"url": url}), 201)
    return {**webhook, "path": f"webhooks/{webhook['id']}/"}


def quiet_now():
    """Quiet hours that began an hour ago and last four more."""
    start, end = (timezone.now() + timedelta(hours=hours) for hours in (-1, 4))
    return {"time_zone": "UTC", "quiet_from": f"{start:%H:%M}", "quiet_until": f"{end:%H:%M}"}


def let_pass(**duration):
    Delivery.objects.update(due_at=F("due_at") - timedelta(**duration))
    for column in ("failing_since", "paused_until"):
        Endpoint.objects.update(**{column: F(column) - timedelta(**duration)})
    Notification.objects.update(created_at=F("created_at") - timedelta(**duration))


def states():
    return list(Delivery.objects.order_by("pk").values_list("state", flat=True))


def signed_in(caller):
    client = Client(headers={"Accept-Language": "en"})
    client.force_login(caller.user)
    return client


def together(*actions):
    def run(action):
        try:
            return action()
        finally:
            connection.close()

    return at_once(run, actions)
