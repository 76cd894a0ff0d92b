"""A person's choice of channels, quiet hours and time zone."""

from typing import Any

from django.core import signing
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notifications.inbox import locked
from accounts.notifications.models import Channel, Delivery, Inbox
from accounts.services import preferences as account
from chinchon_site.core.refusals import Invalid, NotFound
from chinchon_site.core.transactions import write_transaction

CHOICES = ("mail", "digest_hour", "push", "quiet_from", "quiet_until", "urgent_breaks_quiet")
UNSUBSCRIBE_SALT = "unsubscribe"


def read(user: User) -> dict[str, Any]:
    chosen = Inbox.objects.values(*CHOICES).get(pk=user.pk)
    return {**chosen, "time_zone": user.time_zone}


def change(user: User, /, **changes: Any) -> None:
    with write_transaction():
        # Locks the user's row before the inbox, the usual order, to avoid a deadlock.
        if changes.get("time_zone", user.time_zone) != user.time_zone:
            account.update(user, time_zone=changes["time_zone"])
        with locked(user.pk) as inbox:
            for name in changes.keys() & CHOICES:
                setattr(inbox, name, changes[name])
            _check_quiet_hours(inbox)
            inbox.save(update_fields=CHOICES)
            reconsider_held(user.pk)


def reconsider_held(user_id: int) -> None:
    """Makes waiting mail and pushes due now, so the sender reschedules them by the new settings."""
    with locked(user_id) as inbox:
        held = inbox.deliveries.filter(state=Delivery.State.WAITING, due_at__isnull=False)
        held.exclude(channel=Channel.WEBHOOK).update(due_at=timezone.now())


def unsubscribe_token(user_id: int) -> str:
    """It can only turn mail off, so it never expires."""
    return signing.Signer(salt=UNSUBSCRIBE_SALT, sep=".").sign(str(user_id))


def subscriber(token: str) -> User:
    try:
        pk = signing.Signer(salt=UNSUBSCRIBE_SALT, sep=".").unsign(token)
        return User.objects.get(pk=pk)
    except (signing.BadSignature, User.DoesNotExist):
        raise NotFound from None


def _check_quiet_hours(inbox: Inbox) -> None:
    if (inbox.quiet_from is None) != (inbox.quiet_until is None):
        missing = "quiet_from" if inbox.quiet_from is None else "quiet_until"
        raise Invalid({missing: [_("Quiet hours need both a start and an end.")]})
    if inbox.quiet_from is not None and inbox.quiet_from == inbox.quiet_until:
        raise Invalid({"quiet_until": [_("Quiet hours cannot end when they start.")]})
