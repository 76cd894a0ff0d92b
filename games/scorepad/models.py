"""A pad stores only what was written on it. `sheet.py` works out the rest on every read."""

from django.db import models

from games.engine.rules import Rules


class NotTaken(models.TextChoices):
    """Why a pad's tournament has another result than the pad."""

    RULED = "ruled"
    TOO_LATE = "too_late"


class Pad(models.Model):
    """The id lets anyone watch. Writing takes the key, of which only a hash is kept."""

    id = models.CharField(primary_key=True, max_length=16)
    key_hash = models.CharField(max_length=64, unique=True)
    names = models.JSONField()
    rule_values = models.JSONField()
    first_dealer = models.PositiveSmallIntegerField()
    version = models.PositiveIntegerField(default=1)
    not_taken = models.CharField(max_length=10, choices=NotTaken, blank=True)
    expires_at = models.DateTimeField(db_index=True)

    @property
    def rules(self) -> Rules:
        return Rules.from_dict(self.rule_values)

    @property
    def topic(self) -> str:
        return f"scorepad.{self.id}"


class Hand(models.Model):
    """A removed hand keeps its row, so that it can be put back."""

    pad = models.ForeignKey(Pad, models.CASCADE, related_name="hands")
    # By seat, with null for a seat that has none.
    points = models.JSONField()
    closer = models.PositiveSmallIntegerField(null=True)
    chinchon = models.BooleanField(default=False)
    # The seats that gave up the game instead of playing this hand.
    left = models.JSONField(default=list)
    showdown = models.JSONField(null=True)
    removed = models.BooleanField(default=False)
    # Shown in the pad, so that a page whose answer was lost can see that its hand arrived.
    request_key = models.CharField(max_length=255, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(chinchon=False) | models.Q(closer__isnull=False),
                name="a_chinchon_has_a_closer",
            ),
        ]
