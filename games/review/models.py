from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import Seat


class Review(models.Model):
    """Of one seat, and for its player's eyes only. It is complete once `due_at` is empty."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="review")
    moves = models.PositiveIntegerField(help_text="How many there are to go through.")
    entries: "models.JSONField[list[dict[str, Any]]]" = models.JSONField(default=list)
    due_at = models.DateTimeField(null=True, default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="review_due_at")
        ]
