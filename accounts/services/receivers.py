from collections.abc import Collection
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import UsedKey, User
from accounts.services.signals import account_closing, time_zone_saved
from chinchon_site.core.transactions import delete_batch


@receiver(post_save, sender=User)
def tell_of_time_zone(
    instance: User, created: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    """Hooked to saving, because the settings, the API and signing up can all set the zone."""
    was_written = update_fields is None or "time_zone" in update_fields
    if was_written and not (created or instance.closed_at):
        time_zone_saved.send(User, user=instance)


@receiver(account_closing)
def erase_idempotency_keys(user: User, **kwargs: Any) -> bool:
    return delete_batch(UsedKey.objects.filter(owner=str(user.pk)))
