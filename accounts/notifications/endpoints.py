"""Adding, testing and removing webhooks and push subscriptions."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.auth.tokens import require_authorization
from accounts.models import User
from accounts.notifications.inbox import DELIVERY_JOB, locked
from accounts.notifications.models import Channel, Delivery, Endpoint, Inbox
from accounts.notifications.transports import outbound, push, webhook
from accounts.services.selectors import require_same_password
from chinchon_site.core import jobs
from chinchon_site.core.rates import Rate
from chinchon_site.core.refusals import Invalid, NotAuthenticated, NotFound

MOST_WEBHOOKS = 5
MOST_WEBHOOKS_AN_APP = 2
MOST_DEVICES = 10
# Remembers this browser's subscription, so that signing out can end it.
SESSION_KEY = "push_subscription"
ADDITIONS = Rate("endpoints", 60, 3600)
TESTS = Rate("test-deliveries", 10, 60)


def add_webhook(
    user: User, url: str, types: Collection[str] = (), authorization_id: int | None = None
) -> Endpoint:
    _check(url, field="url")
    ADDITIONS.spend_by(user)
    with _open_inbox(user, authorization_id) as inbox:
        own = inbox.endpoints.filter(channel=Channel.WEBHOOK)
        if own.filter(url=url).exists():
            raise Invalid({"url": [_("You already have a webhook with this address.")]})
        most = MOST_WEBHOOKS_AN_APP if authorization_id else MOST_WEBHOOKS
        if settings.THROTTLE and own.filter(authorization=authorization_id).count() >= most:
            detail = _("You can have %(count)d webhooks at most. Delete one first.")
            raise Invalid({"url": [detail % {"count": most}]})
        return inbox.endpoints.create(
            channel=Channel.WEBHOOK,
            url=url,
            secret=webhook.new_secret(),
            types=sorted(set(types)),
            authorization_id=authorization_id,
        )


def choose_types(endpoint: Endpoint, types: Collection[str]) -> None:
    with locked(endpoint.inbox_id) as inbox:
        inbox.endpoints.filter(pk=endpoint.pk).update(types=sorted(set(types)))


def subscribe(
    user: User, url: str, p256dh: str, auth: str, authorization_id: int | None = None
) -> Endpoint:
    """Safe to repeat. The oldest device makes room for a new one."""
    _check(url, field="endpoint")
    try:
        public_key, secret = push.read_keys(p256dh, auth)
    except ValueError:
        raise Invalid({"keys": [_("These are not the keys of a push subscription.")]}) from None
    same_browser = Endpoint.objects.filter(channel=Channel.PUSH, url=url, secret=secret)
    if known := same_browser.filter(inbox=user.pk, public_key=public_key).first():
        return known
    ADDITIONS.spend_by(user)
    # If another account used this browser before, it must stop getting that account's pushes.
    for previous in same_browser.exclude(inbox=user.pk):
        remove(previous)
    with _open_inbox(user, authorization_id) as inbox:
        keys = {"secret": secret, "public_key": public_key, "authorization_id": authorization_id}
        endpoint, _new = inbox.endpoints.update_or_create(
            channel=Channel.PUSH, url=url, defaults=keys
        )
        for surplus in inbox.endpoints.filter(channel=Channel.PUSH).order_by("-pk")[MOST_DEVICES:]:
            surplus.delete()
        return endpoint


def of_browser(session: SessionBase, user_id: int) -> Endpoint | None:
    pk = session.get(SESSION_KEY)
    return Endpoint.objects.filter(pk=pk, inbox=user_id).first() if pk else None


def remember(session: SessionBase, device: Endpoint) -> None:
    """A browser has one subscription, so this one replaces any that it had."""
    if session.get(SESSION_KEY) != device.pk:
        if replaced := of_browser(session, device.inbox_id):
            remove(replaced)
        session[SESSION_KEY] = device.pk


def remove(endpoint: Endpoint) -> None:
    # Under the lock, or a move could write a delivery for an endpoint that is gone, and fail.
    with locked(endpoint.inbox_id):
        endpoint.delete()


def send_test(endpoint: Endpoint) -> Delivery:
    TESTS.spend_by(endpoint.inbox.user)
    with locked(endpoint.inbox_id) as inbox:
        if not inbox.endpoints.filter(pk=endpoint.pk).exists():
            raise NotFound
        jobs.wake(DELIVERY_JOB)
        return inbox.deliveries.create(
            channel=endpoint.channel, endpoint=endpoint, due_at=timezone.now()
        )


@contextmanager
def _open_inbox(user: User, authorization_id: int | None) -> Iterator[Inbox]:
    with locked(user.pk) as inbox:
        if inbox.closed:  # The account was deleted while this request was on its way.
            raise NotAuthenticated
        require_same_password(user)
        if authorization_id:
            require_authorization(user, authorization_id)
        yield inbox


def _check(url: str, field: str) -> None:
    try:
        outbound.check(url)
    except outbound.BadAddress as error:
        raise Invalid({field: [str(error)]}) from None
