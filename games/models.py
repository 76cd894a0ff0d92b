import secrets
from collections.abc import Iterable
from typing import Any

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import User
from games.engine.standings import MOST_SEATS

ID_LENGTH = 8
ID_PATTERN = f"[A-Za-z0-9]{{{ID_LENGTH}}}"
HOUR = 3600
DAY = 24 * HOUR
SHORTEST_TURN = 10
LONGEST_TURN = 14 * DAY
LONGEST_TITLE = 60
AT_ONCE = range(2, 9)
USUAL_AT_ONCE = 6
# `Game.table_id`, for a query.
TABLE_ID = Coalesce("part_of", "pk", output_field=models.CharField())


def new_invite() -> str:
    return secrets.token_hex(12)


def new_game_id() -> str:
    return get_random_string(ID_LENGTH)


def due_index(model: str, column: str) -> models.Index:
    """Only the rows that wait for something are indexed, so a sweep ignores the others."""
    waiting = Q(**{f"{column}__isnull": False})
    return models.Index(fields=[column], condition=waiting, name=f"{model}_{column}")


def _newest(status: str) -> models.Index:
    """One for each status: SQLite would take an index led by the status for a narrow one."""
    return models.Index(
        fields=["created_at", "id"], condition=Q(status=status), name=f"game_{status}_by_age"
    )


class Status(models.TextChoices):
    OPEN = "open"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class OnTimeout(models.TextChoices):
    AUTOPLAY = "autoplay"
    FORFEIT = "forfeit"


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_game_id)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)

    origin = models.CharField(max_length=20, default="lobby", help_text="See play/origins.py.")
    origin_id = models.CharField(max_length=32, blank=True, help_text="Such as a contest's id.")
    seat_count = models.PositiveSmallIntegerField()
    rules = models.JSONField()
    preset = models.CharField(max_length=20, blank=True, help_text="Empty for house rules.")
    turn_seconds = models.PositiveIntegerField(default=DAY)
    on_timeout = models.CharField(max_length=10, choices=OnTimeout, default=OnTimeout.AUTOPLAY)
    allow_orders = models.BooleanField(default=True)
    rated = models.BooleanField(default=False)
    # At an open table of two: it starts rated if whoever sits down is willing too.
    rated_if_possible = models.BooleanField(default=False, db_default=False)
    private = models.BooleanField(default=False)
    invite = models.CharField(max_length=32, blank=True)
    title = models.CharField(max_length=LONGEST_TITLE, blank=True, default="", db_default="")
    # A public game's title waits here, where nothing shows it, while its author is suspended.
    hidden_title = models.CharField(max_length=LONGEST_TITLE, default="", db_default="")
    # Who wrote the title, which is erased with their account. They may have left the table.
    titled_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    starts_at = models.DateTimeField(null=True, help_text="Until then, filling does not start it.")

    # For a series of hands played at once: see play/series.py.
    at_once = models.PositiveSmallIntegerField(null=True, help_text="How many hands it has.")
    part_of = models.ForeignKey(
        "self", models.CASCADE, null=True, related_name="later_hands", db_index=False
    )
    series_position = models.PositiveSmallIntegerField(default=0, db_default=0)
    hand_ended_at = models.DateTimeField(null=True, help_text="The end of a series' first hand.")

    # The seeds and the snapshot hold hidden cards: they never reach a page, a log or the admin.
    seed = models.CharField(max_length=64)
    later_seeds = models.JSONField(null=True)
    seed_hash = models.CharField(max_length=64)
    snapshot = models.JSONField(null=True)
    format = models.PositiveSmallIntegerField()
    version = models.PositiveIntegerField(default=0, help_text="The number of the last event.")
    hand_began = models.PositiveIntegerField(default=0, help_text="The number of the last deal.")
    waiting_for = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    active_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    clock_from = models.DateTimeField(null=True, help_text="Still ahead during a vacation.")
    deadline = models.DateTimeField(null=True)
    remind_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True)
    bot_due_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            *map(_newest, Status.values),
            models.Index(fields=["created_at", "id"], name="game_by_age"),
            models.Index(
                fields=["titled_by"], condition=Q(titled_by__isnull=False), name="game_titled_by"
            ),
            models.Index(
                fields=["part_of"], condition=Q(part_of__isnull=False), name="game_part_of"
            ),
            models.Index(
                fields=["ended_at", "id"], condition=Q(rated=True), name="game_rated_by_end"
            ),
            *(
                due_index("game", column)
                for column in ("deadline", "remind_at", "expires_at", "bot_due_at")
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(seat_count__range=(2, MOST_SEATS)), name="game_seat_count"
            ),
            models.CheckConstraint(
                condition=Q(status=Status.PLAYING) | Q(deadline=None, waiting_for=None),
                name="game_waits_only_in_play",
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return f"/games/{self.id}/"

    @property
    def table_id(self) -> str:
        """The id of the game that people sat down at: its own, except for a series' later hand."""
        return self.part_of_id or self.id

    @property
    def stands_for_a_series(self) -> bool:
        return self.at_once is not None and self.part_of_id is None

    @property
    def invitation(self) -> str:
        """The path at which someone who is invited finds the table."""
        return self.get_absolute_url() + (f"?invite={self.invite}" if self.private else "")

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def waits_for_its_time(self) -> bool:
        return self.starts_at is not None and self.starts_at > timezone.now()

    @property
    def is_live(self) -> bool:
        """Whether its turns are so short that the players stay at the table."""
        return self.turn_seconds < HOUR


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="seats", db_index=False)
    bot = models.CharField(max_length=10, blank=True)
    nonce = models.CharField(max_length=128, blank=True)

    missed = models.PositiveSmallIntegerField(default=0, help_text="Timeouts in a row.")
    seen = models.PositiveIntegerField(default=0, help_text="The last event looked at.")
    away_until = models.DateTimeField(null=True, help_text="The end of a vacation.")
    orders = models.JSONField(null=True)  # Names cards of the hand: for its owner's eyes only.

    # Copied from the snapshot when the game finishes, for history and rankings.
    total = models.IntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)
    left = models.BooleanField(default=False, help_text="Resigned or forfeited.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="seat_taken_once"),
            models.UniqueConstraint(fields=["user", "game"], name="seat_one_a_person"),
            models.CheckConstraint(
                condition=Q(user=None) ^ Q(bot=""), name="seat_is_person_or_bot"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game_id}, seat {self.number}"

    @property
    def username(self) -> str:
        return self.user.username if self.user else f"bot:{self.bot}"


class Reservation(models.Model):
    """A seat that `host` keeps for `user`. It holds while it is unanswered and the table open."""

    class Kind(models.TextChoices):
        CHALLENGE = "challenge"
        REMATCH = "rematch"

    class Answer(models.TextChoices):
        ACCEPTED = "accepted"
        DECLINED = "declined"

    game = models.ForeignKey(Game, models.CASCADE, related_name="reservations", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    host = models.ForeignKey(User, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    answer = models.CharField(max_length=10, choices=Answer, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["game", "user"], name="reservation_one_a_person"),
            models.CheckConstraint(condition=~Q(user=F("host")), name="reservation_for_another"),
        ]


def parties_to(reservations: Iterable[Reservation]) -> set[int]:
    """The ids of those who made, or were asked to, a challenge or a rematch."""
    return {pk for each in reservations for pk in (each.host_id, each.user_id)}


class LoggedEvent(models.Model):
    """One entry of a game's append-only log. `data` holds hidden cards: see games.play.view."""

    pk = models.CompositePrimaryKey("game_id", "number")
    game = models.ForeignKey(Game, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveIntegerField()
    type = models.CharField(max_length=20)
    data: "models.JSONField[dict[str, Any]]" = models.JSONField()
    at = models.DateTimeField()


class Vacation(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="vacations")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(ends_at__gte=F("starts_at")), name="vacation_span")
        ]


class Heartbeat(models.Model):
    """One row: how far the site is known to have been fair to whoever was on turn."""

    at = models.DateTimeField(help_text="Until then some web process took moves.")
    told_at = models.DateTimeField(null=True, help_text="Until then notifications could be sent.")
    # Web process -> when it last beat, and up to when it had dealt with its moves. In Unix time.
    processes = models.JSONField(default=dict)
