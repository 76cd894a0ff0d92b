import uuid
from urllib.parse import urlsplit

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from accounts.models import PendingMail, User

# A query parameter of a game's page. It asks a signed-out visitor to sign in, instead of watching.
# In a mail's link, its value is the recipient's `mark_of`.
MINE = "mine"
MARK_LENGTH = 8
# The types that are true only while what they link to can be joined: see lapsing.py.
# With `type__in`, SQLite would not use the index that has this condition.
MAY_LAPSE = (
    Q(type="club_table")
    | Q(type="club_contest")
    | Q(type="club_tournament")
    | Q(type="contest_return_match")
    | Q(type="tournament_soon")
)


def mark_of(user_id: int) -> str:
    """Names the account that a link was sent to. Not a credential: the hash only hides the id."""
    return salted_hmac("link mark", str(user_id), algorithm="sha256").hexdigest()[:MARK_LENGTH]


class Inbox(models.Model):
    """A person's notification counter and settings. Lock it before changing their notifications."""

    class Mail(models.TextChoices):
        PROMPT = "prompt"
        DIGEST = "digest"
        OFF = "off"

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="inbox")
    last_number = models.PositiveIntegerField(default=0)
    closed = models.BooleanField(default=False)
    # For a closed guest, the account they signed in to, which others' notifications now name.
    successor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    mail = models.CharField(max_length=8, choices=Mail, default=Mail.PROMPT)
    push = models.BooleanField(default=True)
    # Times of day are in the user's own time zone.
    digest_hour = models.PositiveSmallIntegerField(default=9)
    quiet_from = models.TimeField(null=True, blank=True)
    quiet_until = models.TimeField(null=True, blank=True)
    urgent_breaks_quiet = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.CheckConstraint(name="digest_hour_of_day", condition=Q(digest_hour__lt=24)),
            models.CheckConstraint(
                name="quiet_hours_have_two_ends",
                condition=Q(quiet_from__isnull=True, quiet_until__isnull=True)
                | Q(quiet_from__isnull=False, quiet_until__isnull=False),
            ),
        ]


class Notification(models.Model):
    class Type(models.TextChoices):
        YOUR_TURN = "your_turn"
        REMINDER = "reminder"
        TIMEOUT = "timeout"
        MORE_TIME = "more_time"
        GAME_OVER = "game_over"
        TABLE_STARTING = "table_starting"
        TABLE_FULL = "table_full"
        TABLE_EXPIRED = "table_expired"
        TABLE_CLOSED = "table_closed"
        SEAT_RELEASED = "seat_released"
        CHALLENGE = "challenge"
        CHALLENGE_DECLINED = "challenge_declined"
        CHALLENGE_WITHDRAWN = "challenge_withdrawn"
        REMATCH = "rematch"
        CHAT = "chat"
        CONTEST_RESULT = "contest_result"
        CONTEST_CLOSED = "contest_closed"
        CONTEST_RETURN_MATCH = "contest_return_match"
        DAILY_DEALS = "daily_deals"
        CLUB_TABLE = "club_table"
        CLUB_CONTEST = "club_contest"
        CLUB_TOURNAMENT = "club_tournament"
        TOURNAMENT_SOON = "tournament_soon"
        TOURNAMENT_OVER = "tournament_over"
        TOURNAMENT_WON = "tournament_won"
        TOURNAMENT_CANCELLED = "tournament_cancelled"
        TOURNAMENT_REMOVED = "tournament_removed"
        TOURNAMENT_RULING = "tournament_ruling"
        TOURNAMENT_PAD = "tournament_pad"
        LEAGUE_POSTPONED = "league_postponed"
        LEAGUE_WITHDRAWN = "league_withdrawn"
        REPORT_UPHELD = "report_upheld"
        REPORT_DISMISSED = "report_dismissed"
        SANCTIONED = "sanctioned"
        SANCTION_LIFTED = "sanction_lifted"
        SANCTION_STANDS = "sanction_stands"
        TEXT_REMOVED = "text_removed"
        RESULT_STRUCK_OUT = "result_struck_out"

    inbox = models.ForeignKey(Inbox, models.CASCADE, related_name="notifications", db_index=False)
    number = models.PositiveIntegerField()
    type = models.CharField(max_length=24, help_text="A `Type`.")
    game = models.CharField(max_length=32)
    # User ids, so that a closed account's name is gone from here too.
    about = models.JSONField(default=list)
    # Never a name or a title, which can change: see titles.py.
    details = models.JSONField(default=dict)
    slow = models.BooleanField(default=False)
    link = models.CharField(max_length=200, blank=True, help_text="Empty for the game's page.")
    # Mail and pushes show the current deadline. The API shows the first.
    deadline = models.DateTimeField(null=True, blank=True)
    first_deadline = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField()
    read = models.BooleanField(default=False)
    outdated = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_per_number", fields=["inbox", "number"])]
        indexes = [
            models.Index(name="still_true", fields=["inbox", "game"], condition=Q(outdated=False)),
            models.Index(
                name="unread", fields=["inbox", "game"], condition=Q(outdated=False, read=False)
            ),
            models.Index(
                name="may_lapse", fields=["type", "link"], condition=Q(outdated=False) & MAY_LAPSE
            ),
        ]

    @property
    def path(self) -> str:
        return self.link or f"/games/{self.game}/"

    @property
    def marked_path(self) -> str:
        """For mail, which often opens in a browser that is not signed in."""
        return f"{self.path}{'&' if '?' in self.path else '?'}{MINE}={mark_of(self.inbox_id)}"

    @property
    def series(self) -> str | None:
        """The id of the series whose hand this is about."""
        return self.details.get("series")  # type: ignore[no-any-return]

    @property
    def is_new(self) -> bool:
        return not (self.read or self.outdated)


class Announcement(models.Model):
    """A notification that some of a group have yet to get. See announcements.py."""

    type = models.CharField(max_length=24, help_text="A `Notification.Type`.")
    game = models.CharField(max_length=32, blank=True)
    about = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    details = models.JSONField(default=dict)
    slow = models.BooleanField(default=True)
    link = models.CharField(max_length=200)
    told_up_to = models.BigIntegerField(default=0, help_text="The last reader's position.")
    due_at = models.DateTimeField(default=timezone.now, db_index=True)


class Channel(models.TextChoices):
    MAIL = "mail"
    PUSH = "push"
    WEBHOOK = "webhook"


class Endpoint(models.Model):
    """An address that a user gave: a browser's push subscription or a program's webhook."""

    inbox = models.ForeignKey(Inbox, models.CASCADE, related_name="endpoints")
    # Set if an app added it.
    authorization = models.ForeignKey(
        "oauth.Authorization", models.CASCADE, null=True, related_name="endpoints"
    )
    channel = models.CharField(max_length=8, choices=Channel)
    url = models.CharField(max_length=2000)
    # A webhook's signing secret, or a subscription's `auth`.
    secret = models.CharField(max_length=100)
    # A subscription's `p256dh`.
    public_key = models.CharField(max_length=100, blank=True)
    # The types of notification that a webhook gets. Empty for all.
    types = models.JSONField(default=list)
    # A webhook that answers 410 or keeps failing is off until a test delivery succeeds.
    active = models.BooleanField(default=True)
    # The failures since its last success.
    failures = models.PositiveIntegerField(default=0)
    failing_since = models.DateTimeField(null=True)
    # Its last request timed out.
    hangs = models.BooleanField(default=False)
    # What its last `Retry-After` asked for.
    paused_until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_per_address", fields=["url", "channel", "inbox"]),
        ]

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    def takes(self, notification: Notification) -> bool:
        wanted = not self.types or notification.type in self.types
        return wanted and notification.inbox_id == self.inbox_id


class Failure(models.TextChoices):
    NOT_PUBLIC = "not_public", _("The address is not on the public internet.")
    UNREACHABLE = "unreachable", _("The address could not be reached.")
    TIMEOUT = "timeout", _("No answer came in time.")
    TLS = "tls", _("The secure connection failed. Check the certificate.")
    REDIRECT = "redirect", _("The answer was a redirect, which is never followed.")
    REJECTED = "rejected", _("The answer was an error.")
    INTERNAL = "internal", _("Something failed on our side.")


class Delivery(models.Model):
    """A row of the outbox. Once it is sent, failed or dropped, it stays as the delivery log."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENDING = "sending"
        SENT = "sent"
        FAILED = "failed"
        DROPPED = "dropped"

    inbox = models.ForeignKey(Inbox, models.CASCADE, related_name="deliveries")
    channel = models.CharField(max_length=8, choices=Channel)
    # Mail has no endpoint. A test has no notification, nor has an account's own mail.
    endpoint = models.ForeignKey(Endpoint, models.CASCADE, null=True, related_name="deliveries")
    notification = models.ForeignKey(Notification, models.CASCADE, null=True, related_name="+")
    account_mail = models.ForeignKey(PendingMail, models.CASCADE, null=True, related_name="+")
    # The same in every attempt, so that a receiver can tell a repeat.
    message_id = models.UUIDField(default=uuid.uuid4)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    # While sending, the end of the lease. Null once settled.
    due_at = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    attempted_at = models.DateTimeField(null=True)
    status = models.PositiveSmallIntegerField(null=True)
    error = models.CharField(max_length=24, choices=Failure, blank=True)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        indexes = [
            models.Index(name="delivery_due", fields=["due_at"], condition=Q(due_at__isnull=False)),
        ]
        constraints = [
            models.CheckConstraint(
                name="due_until_settled",
                condition=Q(state__in=["waiting", "sending"], due_at__isnull=False)
                | Q(state__in=["sent", "failed", "dropped"], due_at__isnull=True),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.channel} delivery {self.pk}"

    @property
    def webhook_id(self) -> str:
        return f"msg_{self.message_id.hex}"

    @property
    def type(self) -> str:
        return self.notification.type if self.notification else "test"
