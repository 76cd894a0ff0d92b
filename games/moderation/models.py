from datetime import timedelta
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Report, Sanction, User
from games.models import Seat, due_index
from games.moderation.suspects_figures import Figures


class Trace(models.Model):
    """A keyed hash of a browser or an IP address that an account has used."""

    KEPT_FOR = timedelta(days=90)

    class Kind(models.TextChoices):
        BROWSER = "browser", _("same browser")
        ADDRESS = "address", _("same network")

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=8, choices=Kind)
    digest = models.CharField(max_length=32, db_index=True)
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "digest"], name="one_trace")]


class Decision(models.Model):
    """A line of the desk's log."""

    # Settled reports and ended sanctions are kept as long.
    KEPT_FOR = timedelta(days=730)

    class Action(models.TextChoices):
        SANCTIONED = "sanctioned", _("Sanction given")
        LIFTED = "lifted", _("Sanction lifted")
        UPHELD = "upheld", _("Report upheld")
        DISMISSED = "dismissed", _("Report dismissed")
        REOPENED = "reopened", _("Report reopened")
        STRUCK = "struck", _("Result struck out")
        RESTORED = "restored", _("Result restored")
        ERASED = "erased", _("Text removed")
        UNERASED = "unerased", _("Text put back")
        RENAMED = "renamed", _("Username replaced")

    moderator = models.ForeignKey(User, models.CASCADE, related_name="+")
    action = models.CharField(max_length=16, choices=Action)
    player = models.ForeignKey(User, models.CASCADE, related_name="+")
    report = models.ForeignKey(Report, models.SET_NULL, null=True, related_name="+")
    sanction = models.ForeignKey(Sanction, models.SET_NULL, null=True, related_name="+")
    note = models.TextField(blank=True, help_text="A contest's id, or the text that was removed.")
    written_at = models.DateTimeField(null=True, help_text="Of a line that was removed.")
    created_at = models.DateTimeField(default=timezone.now)

    @classmethod
    def log(cls, moderator: User, action: str, player: User, **details: Any) -> None:
        cls.objects.create(moderator=moderator, action=action, player=player, **details)


class Measure(models.Model):
    """One seat's luck and precision: see suspects.py. It is ready once `due_at` is null."""

    KEPT_FOR = timedelta(days=90)

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="measure")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    due_at = models.DateTimeField(null=True, default=timezone.now)
    hands = models.PositiveSmallIntegerField(default=0)
    cost = models.FloatField(default=0)
    luck = models.FloatField(default=0)
    variance = models.FloatField(default=0)

    class Meta:
        indexes = [due_index("measure", "due_at")]

    @property
    def figures(self) -> Figures:
        return Figures(self.hands, self.cost, self.luck, self.variance)
