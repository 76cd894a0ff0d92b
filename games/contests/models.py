from datetime import datetime
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.clubs.models import Club
from games.contests.days import midnight_after
from games.engine.rules import Rules
from games.models import Game, due_index

# Entrants sit here, and the bot that they all play sits in the other seat.
SEAT = 0
PAR = "hard"
# The bots that enter every contest. Par plays first, as every result is set against it.
FIELD = (PAR, "medium", "easy")
# The score of a game that was not played to its end: below any margin.
NO_MARGIN = -10_000


class Contest(models.Model):
    class Kind(models.TextChoices):
        DAILY = "daily"
        DUEL = "duel"
        CLUB = "club"

    id = models.CharField(primary_key=True, max_length=16)
    kind = models.CharField(max_length=8, choices=Kind)
    day = models.DateField(null=True, unique=True)
    opener = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="+")
    previous = models.ForeignKey("self", models.PROTECT, null=True, related_name="return_matches")
    rule_values = models.JSONField()
    invite = models.CharField(max_length=32, blank=True)

    seed = models.CharField(max_length=64)  # Every card: shown to nobody until it has closed.
    seed_hash = models.CharField(max_length=64)

    created_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField()
    closing_due_at = models.DateTimeField(null=True, help_text="Null once it has closed.")
    bots_due_at = models.DateTimeField(null=True, help_text="From the first entry until they play.")

    class Meta:
        indexes = [due_index("contest", "closing_due_at"), due_index("contest", "bots_due_at")]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return f"/contests/{self.id}/"

    @property
    def rules(self) -> Rules:
        return Rules.from_dict(self.rule_values)

    @property
    def is_open(self) -> bool:
        """It stays open after `closes_at` until the last of its games has been ended."""
        return self.closing_due_at is not None

    @property
    def entries_until(self) -> datetime:
        return min(self.closes_at, midnight_after(self.day)) if self.day else self.closes_at

    @property
    def takes_entries(self) -> bool:
        return self.is_open and timezone.now() < self.entries_until

    @property
    def is_running(self) -> bool:
        """Whether a game that was begun in time can still be finished."""
        return self.is_open and timezone.now() < self.closes_at

    @property
    def invitation(self) -> str:
        """The path that lets anyone in."""
        return self.get_absolute_url() + (f"?invite={self.invite}" if self.invite else "")


class Pool(models.TextChoices):
    PEOPLE = "people"
    PROGRAMS = "programs"


class Unlisted(models.TextChoices):
    """Why an entry is not in the standings, the gravest first. Each is a column of the entry."""

    STRUCK_OUT = "struck_out"
    SUSPENDED = "suspended"
    SAW_DEALS = "saw_deals"
    BY_GUEST = "by_guest"


LISTED = Q(**dict.fromkeys(Unlisted.values, False))


class Entry(models.Model):
    """An entrant's game. It changes under that game's lock. A bot has one in each pool."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="entries", db_index=False)
    pool = models.CharField(max_length=8, choices=Pool)
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    bot = models.CharField(max_length=10, blank=True)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    ends_at = models.DateTimeField(null=True, help_text="Null once the game is over.")
    score = models.IntegerField(null=True, help_text="The margin or NO_MARGIN, once it is over.")
    # For each deal played out: the entrant's points and the bot's.
    hands: "models.JSONField[list[list[int]]]" = models.JSONField(default=list)
    played_twice = models.BooleanField(
        default=False, db_default=False, help_text="A later game, as a guest or not, was dropped."
    )
    struck_out = models.BooleanField(default=False, db_default=False)
    suspended = models.BooleanField(default=False, db_default=False)
    saw_deals = models.BooleanField(default=False, db_default=False)
    by_guest = models.BooleanField(default=False, db_default=False)
    relist_at = models.DateTimeField(null=True, help_text="Set while it lags behind its account.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "contest"], name="entered_once"),
            models.CheckConstraint(condition=Q(user=None) ^ Q(bot=""), name="entry_person_or_bot"),
        ]
        indexes = [
            models.Index(fields=["contest", "pool", "-score", "id"], name="entry_by_rank"),
            models.Index(fields=["contest", "bot", "user"], name="entry_by_entrant"),
            due_index("entry", "ends_at"),
            due_index("entry", "relist_at"),
        ]

    @property
    def is_over(self) -> bool:
        return self.score is not None

    @property
    def unlisted(self) -> Unlisted | None:
        return next((reason for reason in Unlisted if getattr(self, reason)), None)

    @property
    def is_counted(self) -> bool:
        return self.is_over and not self.unlisted

    @property
    def margin(self) -> int | None:
        return None if self.score == NO_MARGIN else self.score

    @property
    def hand_margins(self) -> list[int]:
        return [theirs - mine for mine, theirs in self.hands]


class Scoreboard(models.Model):
    """A pool's results, added up as they come, so that no rank has to count entries."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="boards", db_index=False)
    pool = models.CharField(max_length=8, choices=Pool)
    # Score, as text -> how many have it.
    scores: "models.JSONField[dict[str, int]]" = models.JSONField(default=dict)
    # For each deal: the sum of its margins, and how many there are.
    hands: "models.JSONField[list[list[int]]]" = models.JSONField(default=list)
    # The latest games to leave the standings, so that open pages can drop them.
    removed: "models.JSONField[list[str]]" = models.JSONField(default=list)
    version = models.PositiveIntegerField(default=1, help_text="Counts what sockets were sent.")
    due_at = models.DateTimeField(null=True, help_text="Set while sockets lack a change.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contest", "pool"], name="one_board_a_pool")]
        indexes = [due_index("scoreboard", "due_at")]

    @property
    def topic(self) -> str:
        return f"contest.{self.contest_id}.{self.pool}"

    @property
    def entrants(self) -> int:
        return sum(self.scores.values())

    @cached_property
    def counts(self) -> list[tuple[int, int]]:
        """Each score with how many have it, the highest first."""
        return sorted(((int(score), n) for score, n in self.scores.items()), reverse=True)


class Sighting(models.Model):
    """A browser that has shown cards of the daily deals. It is forgotten when they close."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="sightings", db_index=False)
    browser = models.CharField(max_length=32, help_text="A keyed hash.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contest", "browser"], name="sighted_once")]


class Reminder(models.Model):
    """Someone's wish to be reminded of the daily deals."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    hour = models.PositiveSmallIntegerField(help_text="In their own time zone.")
    due_at = models.DateTimeField(db_index=True)
