"""A tournament's row is locked before any other, and its related rows change under that lock.

Code that holds another lock, such as a move, could deadlock on it, so it adds a Wakeup instead.
"""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.avatars import Identity
from accounts.models import User
from games.clubs.models import Club
from games.engine.rules import Rules
from games.lobby.terms import Terms
from games.models import HOUR, ID_LENGTH, Game, OnTimeout, Status, new_game_id, new_invite
from games.scorepad.models import Pad
from games.tournaments.formats.fixtures import KNOCKOUT, LEAGUE, SWISS, Fixture
from games.tournaments.names import LONGEST_NAME

NAME_LENGTH = 60
TABLE_TERMS = ("turn_seconds", "on_timeout", "allow_orders", "rated", "private", "at_once")
UNFINISHED = (Status.OPEN, Status.PLAYING)
FORMATS = {KNOCKOUT: _("Knock-out"), SWISS: _("Swiss"), LEAGUE: _("League")}


class Tournament(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_game_id)
    name = models.CharField(max_length=NAME_LENGTH)
    format = models.CharField(max_length=10, choices=FORMATS)
    # None for a group of the site's league.
    organiser = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="+")
    invite = models.CharField(max_length=32, default=new_invite)
    in_person = models.BooleanField(default=False)
    rounds = models.PositiveSmallIntegerField(null=True, help_text="Of a Swiss.")

    seats = models.PositiveSmallIntegerField()
    rule_values = models.JSONField()
    turn_seconds = models.PositiveIntegerField()
    on_timeout = models.CharField(max_length=10, choices=OnTimeout)
    allow_orders = models.BooleanField()
    allow_vacation = models.BooleanField(default=False)
    rated = models.BooleanField()
    private = models.BooleanField()
    at_once = models.PositiveSmallIntegerField(null=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    round = models.PositiveSmallIntegerField(default=0, help_text="The first that is not done.")
    version = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(default=timezone.now)
    remind_at = models.DateTimeField(null=True)
    starts_at = models.DateTimeField(null=True)
    break_until = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["created_at", "id"], name="tournament_by_age")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/tournaments/{self.id}/"

    @property
    def link(self) -> str:
        """The path that lets anyone see it."""
        return self.get_absolute_url() + (f"?invite={self.invite}" if self.private else "")

    @property
    def terms(self) -> Terms:
        stored = {name: getattr(self, name) for name in TABLE_TERMS}
        return Terms(self.seats, Rules.from_dict(self.rule_values), **stored)

    @property
    def is_public(self) -> bool:
        """Strangers do not see it while its organiser is suspended."""
        organiser = self.organiser
        suspended = organiser and not (organiser.is_active or organiser.closed_at)
        return not (self.private or suspended)

    @property
    def is_over(self) -> bool:
        return self.status not in UNFINISHED

    @property
    def is_live(self) -> bool:
        return not self.in_person and self.turn_seconds < HOUR

    def is_organised_by(self, user: User | None) -> bool:
        return user is not None and self.organiser_id == user.pk

    @property
    def topic(self) -> str:
        return f"tournament.{self.id}"

    def topic_of(self, user: User) -> str:
        """The topic that gets a message when one of the user's tables opens."""
        return f"{self.topic}.{user.pk}"

    @property
    def participants(self) -> "models.QuerySet[Entrant]":
        """The entrants, except those who were removed before the start."""
        return self.entrants.exclude(withdrawn=Withdrawal.BARRED)


class Withdrawal(models.TextChoices):
    LEFT = "left"
    REMOVED = "removed"
    SUSPENDED = "suspended"
    GONE = "gone"
    # From a group of the site's league, for losing too many games on time.
    FORFEITED = "forfeited"
    # Removed before the start. The row stays so that they cannot enter again.
    BARRED = "barred"


# These are ranked last, and win nothing.
EXPELLED = (Withdrawal.REMOVED, Withdrawal.SUSPENDED)
# These cannot enter again.
REMOVALS = (Withdrawal.BARRED, Withdrawal.REMOVED)
# The value of `Entrant.news` for someone who has won their table by a walkover.
WON_BY_WALKOVER = "walkover"


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    name = models.CharField(max_length=LONGEST_NAME, blank=True, help_text="In person.")
    entered_at = models.DateTimeField(default=timezone.now)
    withdrawn = models.CharField(max_length=10, choices=Withdrawal, blank=True)
    withdrawn_at = models.DateTimeField(null=True)
    won = models.BooleanField(default=False)
    news = models.CharField(max_length=24, blank=True, help_text="A notification still to post.")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["user", "tournament"], name="entrant_once"),
            models.CheckConstraint(condition=Q(user=None) ^ Q(name=""), name="account_or_name"),
        ]

    @property
    def display_name(self) -> str:
        return self.user.display_name if self.user else self.name

    @property
    def identity(self) -> Identity:
        return self.user.identity if self.user else Identity(self.name)


class Result(models.TextChoices):
    PLAYED = "played"
    ENTERED = "entered"
    BYE = "bye"
    WALKOVER = "walkover"
    CORRECTED = "corrected"
    CANCELLED = "cancelled"


class Pairing(models.Model):
    """A stored Fixture, with the game or the score pad on which it is played."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings")
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    play_off = models.PositiveSmallIntegerField(default=0)
    players = models.JSONField(help_text="The ids of entrants.")
    places = models.JSONField(null=True)
    absent = models.JSONField(default=list, help_text="Those players who did not play it out.")
    result = models.CharField(max_length=10, choices=Result, blank=True, help_text="Once done.")

    seated = models.JSONField(default=list, help_text="Those players who got a seat, by seat.")
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="+")
    pad = models.OneToOneField(Pad, models.SET_NULL, null=True, related_name="+")
    pad_key = models.CharField(max_length=32, blank=True)
    pad_version = models.PositiveIntegerField(default=0, help_text="The last that was read.")

    class Meta:
        ordering = ["round", "number", "play_off"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "round", "number", "play_off"], name="table_paired_once"
            )
        ]

    @property
    def fixture(self) -> Fixture:
        stored = self.round, self.number, self.players, self.play_off, self.places
        return Fixture(*stored, done=bool(self.result), absent=self.absent)

    @property
    def walkover_winner(self) -> int | None:
        first = [one for one, place in self.fixture.placed.items() if place == 1]
        return first[0] if self.result == Result.WALKOVER and len(first) == 1 else None


class Ruling(models.Model):
    """A public record of a decision made outside play, such as a removal or a correction."""

    class Kind(models.TextChoices):
        REMOVAL = "removal"
        WALKOVER = "walkover"
        CORRECTION = "correction"
        PAD_CORRECTION = "pad_correction"
        PAD_NOT_TAKEN = "pad_not_taken"
        CANCELLATION = "cancellation"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rulings")
    kind = models.CharField(max_length=16, choices=Kind)
    entrant = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    round = models.PositiveSmallIntegerField(null=True)
    table = models.PositiveSmallIntegerField(null=True)
    at = models.DateTimeField(default=timezone.now)


class Wakeup(models.Model):
    """Asks the job to advance a tournament. Adding one needs no lock on the tournament."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    due_at = models.DateTimeField(db_index=True)
