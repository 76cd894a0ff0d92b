from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts.models import UsedKey
from games.scorepad.models import Pad


@receiver(post_delete, sender=Pad)
def erase_idempotency_keys(instance: Pad, **kwargs: Any) -> None:
    UsedKey.objects.filter(owner=instance.topic).delete()
