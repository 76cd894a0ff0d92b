"""Deleting what is old. An inbox keeps its own count, so numbers go on as before."""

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
    """Spares what is still true of those games, and what has yet to be sent."""
    if not settings.NOTIFICATION_DAYS:
        return
    # A century is for ever too, and a date can be that far back.
    life = timedelta(days=min(settings.NOTIFICATION_DAYS, 36_500))
    owed = Delivery.objects.filter(notification=OuterRef("pk"), due_at__isnull=False)
    running = running_games.filter(pk=OuterRef("game"))
    old = Notification.objects.filter(~Exists(owed), created_at__lt=timezone.now() - life)
    delete_in_batches(old.exclude(Exists(running), outdated=False))
