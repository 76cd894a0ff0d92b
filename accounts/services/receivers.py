from collections.abc import Collection
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import HeldName, UsedKey, User
from accounts.services.signals import account_closing, time_zone_saved
from chinchon_site.core.transactions import delete_batch


@receiver(account_closing)
def hold_name(user: User, **kwargs: Any) -> None:
    """A guest's name was made up, and a row that is blank already has none."""
    if not (user.is_guest or user.closed_at):
        HeldName.hold(user.username)


@receiver(account_closing)
def erase_idempotency_keys(user: User, **kwargs: Any) -> bool:
    return delete_batch(UsedKey.objects.filter(owner=str(user.pk)))


@receiver(post_save, sender=User)
def tell_of_time_zone(
    instance: User, created: bool, update_fields: Collection[str] | None, **kwargs: Any
) -> None:
    """On saving, since the settings, the API and a guest's signing up all set the zone."""
    was_written = update_fields is None or "time_zone" in update_fields
    if was_written and not (created or instance.closed_at):
        time_zone_saved.send(User, user=instance)
