from collections.abc import Collection
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from accounts.services.signals import time_zone_saved


@receiver(post_save, sender=User)
def tell_of_time_zone(
    instance: User, created: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    """Hooked to saving, because the settings, the API and signing up can all set the zone."""
    was_written = update_fields is None or "time_zone" in update_fields
    if was_written and not (created or instance.closed_at):
        time_zone_saved.send(User, user=instance)
