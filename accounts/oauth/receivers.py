"""Closing an account ends its apps. Guests have none, so `guest_adopted` needs no receiver."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.notifications.models import Endpoint
from accounts.oauth import registration
from accounts.services.signals import account_closing


@receiver(account_closing)
def erase_apps(user: User, **kwargs: Any) -> None:
    # The inbox erases webhooks and their logs itself, in batches.
    Endpoint.objects.filter(inbox=user.pk).update(authorization=None)
    user.authorizations.all().delete()
    registration.delete(user.apps.all())
