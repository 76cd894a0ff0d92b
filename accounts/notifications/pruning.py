"""Deletes old deliveries and notifications. Their numbers are never used again."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.notifications.models import Delivery, Notification
from chinchon_site.core.transactions import delete_in_batches

LOG_LIFE = timedelta(days=14)


def prune_log() -> None:
    delete_in_batches(
        Delivery.objects.filter(due_at=None, created_at__lt=timezone.now() - LOG_LIFE)
    )


def prune_notifications(running_games: QuerySet[Any]) -> None:
    """Keeps those that are still to be sent, and the current ones of games in progress."""
    if not settings.NOTIFICATION_DAYS:
        return
    # Capped at a century, because a larger setting could overflow the date.
    life = timedelta(days=min(settings.NOTIFICATION_DAYS, 36_500))
    unsent = Delivery.objects.filter(notification=OuterRef("pk"), due_at__isnull=False)
    running = running_games.filter(pk=OuterRef("game"))
    old = Notification.objects.filter(~Exists(unsent), created_at__lt=timezone.now() - life)
    delete_in_batches(old.exclude(Exists(running), outdated=False))
