from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import Seat


class Review(models.Model):
    """The review of one seat, private to its player. It is complete once `due_at` is null."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="review")
    moves = models.PositiveIntegerField(help_text="How many there are to go through.")
    done = models.PositiveIntegerField(default=0, help_text="How many have been gone through.")
    bookmark: "models.JSONField[dict[str, Any]]" = models.JSONField(
        default=dict, help_text="Where the next piece takes up the log. It holds hidden cards."
    )
    due_at = models.DateTimeField(null=True, default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="review_due_at")
        ]

    @property
    def entries(self) -> list[dict[str, Any]]:
        """One entry for each move judged so far."""
        return self.entries_after(0)

    def entries_after(self, number: int) -> list[dict[str, Any]]:
        pieces = self.pieces.filter(last_number__gt=number).order_by("last_number")
        return [
            entry
            for entries in pieces.values_list("entries", flat=True)
            for entry in entries
            if entry["number"] > number
        ]


class Precision(models.Model):
    """How well one seat played, private to its player. It is ready once `due_at` is null."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="precision")
    due_at = models.DateTimeField(null=True, default=timezone.now)
    judge = models.CharField(max_length=20, blank=True)
    cost = models.FloatField(default=0)
    hands = models.FloatField(default=0, help_text="Less the share that was played for the seat.")
    score = models.PositiveSmallIntegerField(null=True, help_text="Empty for under a hand.")
    mistakes: "models.JSONField[dict[str, int]]" = models.JSONField(
        default=dict, help_text="How many for each of the judge's reasons."
    )
    worst_move = models.PositiveIntegerField(null=True, help_text="The costliest mistake's event.")

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=Q(due_at__isnull=False), name="precision_due_at"
            )
        ]


class Piece(models.Model):
    """The entries of a few moves in a row. It is written once."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="pieces", db_index=False)
    last_number = models.PositiveIntegerField(help_text="Of its last move's event.")
    entries: "models.JSONField[list[dict[str, Any]]]" = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["review", "last_number"], name="piece_stored_once")
        ]
