from datetime import UTC, datetime

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Seat

ALL_TIME = "all"


def month_of(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m}"


class Rating(models.Model):
    """A player's skill over all time, or from one month's games alone."""

    user = models.ForeignKey(User, models.CASCADE, related_name="ratings", db_index=False)
    period = models.CharField(max_length=7, help_text="`all`, or a month such as 2027-01.")
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.PositiveIntegerField(default=0)
    opponents = models.JSONField(default=list, help_text="Only as many ids as are needed.")
    last_game_at = models.DateTimeField(null=True)
    # Derived from the above, for the leaderboard's index.
    points = models.IntegerField()
    provisional = models.BooleanField(default=True)
    standing = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "period"], name="one_rating")]
        indexes = [
            models.Index(
                fields=["period", "-standing", "user"],
                condition=models.Q(games__gt=0),
                name="leaderboard",
            )
        ]


class Verdict(models.TextChoices):
    COUNTED = "counted", _("It counted.")
    LEFT_EARLY = "left_early", _("Leaving before the first showdown costs only the leaver.")
    NO_CONTEST = "no_contest", _("It did not count: it was left before the first showdown.")
    CAPPED = "capped", _("It did not count: these players have met too often this week.")
    EXCLUDED = "excluded", _("It did not count: a player was removed from the rankings.")


class RatingChange(models.Model):
    """What one rated game did to one player's all-time rating."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="change")
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    at = models.DateTimeField()
    verdict = models.CharField(max_length=10, choices=Verdict)
    before = models.IntegerField()
    after = models.IntegerField()

    class Meta:
        indexes = [models.Index(fields=["user", "at"], name="changes_of_a_player")]


class Performance(models.Model):
    """How one person played in one finished game, rated or not."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="performance")
    hands = models.PositiveSmallIntegerField(default=0, help_text="Scored hands.")
    points = models.IntegerField(default=0)
    closes = models.PositiveSmallIntegerField(default=0)
    clean_closes = models.PositiveSmallIntegerField(default=0)
    chinchones = models.PositiveSmallIntegerField(default=0)
    left_early = models.BooleanField(default=False, help_text="Before the first showdown.")


class Exclusion(models.Model):
    """A cheat. Their games count for nobody."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return str(self.user)


class Recomputation(models.Model):
    """Its single row exists while the ratings need rebuilding from the finished games."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    run = models.UUIDField(null=True, help_text="Only this run may write.")
    due_at = models.DateTimeField(help_text="When the job takes it up. A run keeps putting it off.")


class NameEnding(models.Model):
    """A suffix of a member's name (`ana`, `na`, `a`), so that an index can find any substring."""

    pk = models.CompositePrimaryKey("ending", "user_id")
    # Bytes sort the same on every database, whatever its collation.
    ending = models.BinaryField()
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
