"""Tracks an endpoint's failures, and switches off one that keeps failing."""

import logging
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.notifications import account_mail, timing
from accounts.notifications.models import Channel, Delivery, Endpoint, Failure
from accounts.notifications.transports.message import Outcome
from accounts.services.selectors import verified_address

logger = logging.getLogger(__name__)

# Both must be reached, so that neither one bad hour nor two stray failures switch it off.
MOST_FAILURES = 10
LONGEST_FAILING = timedelta(days=3)


def record(endpoint: Endpoint, outcome: Outcome, now: datetime) -> None:
    """Call it with the owner's inbox locked."""
    if outcome.error == Failure.INTERNAL:
        return
    if outcome.gone or not outcome.error:
        endpoint.failures, endpoint.failing_since, endpoint.active = 0, None, not outcome.gone
    elif endpoint.active:
        endpoint.failures += 1
        endpoint.failing_since = endpoint.failing_since or now
    endpoint.hangs = outcome.error == Failure.TIMEOUT
    pause = timing.jittered(outcome.retry_after)
    endpoint.paused_until = now + pause if pause else None
    failing_for = now - (endpoint.failing_since or now)
    if endpoint.active and endpoint.failures >= MOST_FAILURES and failing_for >= LONGEST_FAILING:
        endpoint.active = False
        _tell_owner(endpoint)
    if not endpoint.active and endpoint.channel == Channel.PUSH:
        endpoint.delete()  # Its browser subscribes again on its next visit.
        return
    endpoint.save(update_fields=["active", "failures", "failing_since", "hangs", "paused_until"])
    if not endpoint.active:
        waiting = endpoint.deliveries.filter(state=Delivery.State.WAITING)
        waiting.exclude(notification=None).update(state=Delivery.State.DROPPED, due_at=None)


def _tell_owner(endpoint: Endpoint) -> None:
    """By mail only, because programs expect every notification to be about a game."""
    logger.warning("Switched off %s endpoint %d, which kept failing", endpoint.channel, endpoint.pk)
    owner = endpoint.inbox.user
    if not (address := verified_address(owner)):
        return
    if endpoint.channel == Channel.WEBHOOK:
        subject = _("We have switched off your webhook")
        path = reverse("webhook", args=[endpoint.pk])
    else:
        subject = _("Notifications are not reaching your device")
        path = reverse("notification-settings")
    account_mail.queue(owner, address, subject, f"notifications/{endpoint.channel}-off.txt", path)
