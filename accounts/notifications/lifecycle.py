"""What happens here when an account is opened, exported or closed."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from accounts.notifications.models import Inbox


@receiver(post_save, sender=User)
def open_inbox(instance: User, created: bool, raw: bool, **kwargs: Any) -> None:
    if created and not raw:
        Inbox.objects.create(user=instance)
