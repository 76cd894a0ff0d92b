import secrets
import unicodedata
from datetime import timedelta
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.avatars import NOBODY, Identity, random_avatar
from accounts.names import (
    LONGEST_NICKNAME,
    TAKEN,
    casefolded,
    clean_name,
    look_key,
    name_key,
    search_key,
    validate_name,
)
from accounts.screening.check import Screen

# Deferred when a token is checked: parsing dates and JSON is slow, and a move needs none of these.
SELDOM_READ = ("user__last_login", "user__date_joined", "user__last_seen_at", "user__comfort")
# What `display_name` and `identity` read.
NAME_COLUMNS = ("username", "nickname", "closed_at", "avatar", "is_guest", "is_active")
NAME_KEYS = ("name_key", "search_key", "look_key", "nickname_key")


class UserManager(auth.UserManager["User"]):
    def named(self, username: str) -> "models.QuerySet[User]":
        """The account of that name, however its case was typed."""
        # PostgreSQL rejects a NUL in a query.
        if "\0" in username:
            return self.none()
        key, older = name_key(username), casefolded(username)
        if older != key and self.filter(name_key=older).exists():
            key = older
        return self.filter(models.Q(name_key=key) | models.Q(former_key=key))

    def name_is_taken(self, username: str, *, asker: "User | None" = None) -> bool:
        """Whether another account has this name or a look-alike, or had it until recently."""
        key = name_key(username)
        alike = models.Q(name_key=key) | models.Q(former_key=key)
        alike |= models.Q(look_key=look_key(username))
        others = self.filter(alike).exclude(pk__in=[asker.pk] if asker else [])
        held = HeldName.objects.filter(pk__in=HeldName.digests(username), until__gt=timezone.now())
        return others.exists() or held.exists()

    def gone(self) -> "models.QuerySet[User]":
        """Accounts that nobody can use: suspended, closed, or a guest with no way back in."""
        tokens = Token.objects.filter(user=models.OuterRef("pk"))
        signed_out = models.Q(~models.Exists(tokens), is_guest=True, last_login=None)
        no_link = ~models.Exists(
            GuestAddress.objects.filter(user=models.OuterRef("pk"), verified=True)
        )
        return self.filter(models.Q(is_active=False) | signed_out & no_link)

    def locking(self) -> "models.QuerySet[User]":
        """Locks rows in id order, to avoid deadlocks. Foreign keys to them can still be written."""
        return self.select_for_update(no_key=True).order_by("pk")

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(auth.AbstractUser):
    username = models.CharField(max_length=150, unique=True, validators=[validate_name])
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    # SQLite ignores case only in ASCII, so uniqueness and search use these folded copies.
    name_key = models.CharField(max_length=150, unique=True, editable=False)
    search_key = models.CharField(max_length=150, db_index=True, editable=False)
    # Detects look-alike names. Not unique, because older accounts may already look alike.
    look_key = models.TextField(db_index=True, editable=False, default="")
    # The `name_key` of a name that a moderator replaced. They can still sign in with it.
    former_key = models.CharField(
        max_length=150, unique=True, null=True, blank=True, editable=False
    )
    # The display name, such as "María José". Not unique.
    nickname = models.CharField(max_length=LONGEST_NICKNAME, blank=True, db_default="", default="")
    nickname_key = models.TextField(editable=False, db_default="", default="")
    avatar = models.CharField(max_length=20, default=random_avatar, db_default=NOBODY)
    listed = models.BooleanField(default=True, db_default=True, help_text="A search finds them.")
    language = models.CharField(max_length=8, choices=settings.LANGUAGES, default="es")
    time_zone = models.CharField(max_length=64, default="Europe/Madrid")
    # What they have chosen of the table's settings: see services/comfort.py.
    comfort = models.JSONField(default=dict, db_default={}, blank=True, editable=False)
    is_guest = models.BooleanField(default=False)
    is_program = models.BooleanField(default=False)
    # A keyed hash of the IP address that opened this guest or new account. Accounts from one
    # address share limits: see auth/neighbours.py.
    address_key = models.CharField(max_length=32, editable=False, db_default="", default="")
    # Updated every few minutes while they load pages, and now and then by a token.
    last_seen_at = models.DateTimeField(default=timezone.now, editable=False)
    # A deleted account stays as an anonymous row, so that its opponents' history is whole.
    closed_at = models.DateTimeField(null=True, blank=True, editable=False)

    # Set while some of a closed account's data is still to be erased.
    erase_at = models.DateTimeField(null=True, blank=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        indexes = [
            models.Index(
                fields=["last_seen_at"],
                condition=models.Q(is_guest=True, closed_at=None),
                name="open_guests_by_last_seen",
            ),
            models.Index(
                fields=["erase_at"], condition=models.Q(erase_at__isnull=False), name="to_erase"
            ),
            models.Index(fields=["address_key"], name="by_address"),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username = clean_name(self.username)
        if self.name_key != casefolded(self.username):
            self.name_key = name_key(self.username)
        self.search_key, self.look_key = search_key(self.username), look_key(self.username)
        self.nickname_key = search_key(self.nickname)
        if {"username", "nickname"} & {*(kwargs.get("update_fields") or ())}:
            kwargs["update_fields"] = {*kwargs["update_fields"], *NAME_KEYS}
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        stored = User.objects.filter(pk=self.pk).first() or User()
        if self.username != stored.username and User.objects.name_is_taken(
            self.username, asker=self
        ):
            raise ValidationError({"username": TAKEN})
        for field in ("username", "nickname"):
            name = getattr(self, field)
            if name != getattr(stored, field) and (faults := Screen(self, names=True).faults(name)):
                raise ValidationError({field: faults})

    # Passwords are normalised, because keyboards encode an ñ in different ways.
    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and unicodedata.normalize("NFC", raw_password))

    def check_password(self, raw_password: str) -> bool:
        return super().check_password(unicodedata.normalize("NFC", raw_password))

    @property
    def shown_nickname(self) -> str:
        """A suspension hides it."""
        return self.nickname if self.is_active else ""

    @property
    def display_name(self) -> str:
        return _("Anonymous") if self.closed_at else self.shown_nickname or self.username

    @property
    def identity(self) -> Identity:
        mark = _("guest") if self.is_guest and not self.closed_at else ""
        username = self.username if self.shown_nickname else ""
        return Identity(self.display_name, self.avatar, mark, username)

    @property
    def marked_name(self) -> str:
        """For a sentence that a stranger may read: a guest can go by a member's name."""
        return str(self.identity)

    def get_full_name(self) -> str:
        """With the unique name too, for wherever it matters who this is."""
        if self.shown_nickname in ("", self.username):
            return self.display_name
        return f"{self.nickname} ({self.username})"

    def get_short_name(self) -> str:
        return self.display_name


def new_link_secret() -> str:
    return secrets.token_hex(8)


class GuestAddress(models.Model):
    """Several guests and a member may have the same one: see services/guest_addresses.py."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    email = models.EmailField(db_index=True)
    verified = models.BooleanField(default=False)
    # Every mailed link holds it, so replacing it ends them all.
    link_secret = models.CharField(max_length=16, default=new_link_secret, editable=False)


class HeldName(models.Model):
    """A closed account's name, hashed. It is reserved so nobody escapes a block by reopening."""

    HELD_FOR = timedelta(days=90)

    digest = models.CharField(max_length=64, primary_key=True)
    until = models.DateTimeField(db_index=True)

    @classmethod
    def hold(cls, username: str) -> None:
        until = timezone.now() + cls.HELD_FOR
        for digest in cls.digests(username):
            cls.objects.update_or_create(digest=digest, defaults={"until": until})

    @staticmethod
    def digests(username: str) -> list[str]:
        keys = (f"name {name_key(username)}", f"look {look_key(username)}")
        return [salted_hmac("held name", key, algorithm="sha256").hexdigest() for key in keys]


class Scope(models.TextChoices):
    READ = "read", gettext_lazy("Read: see my games, cards and notifications")
    PLAY = "play", gettext_lazy("Play: open games, move and chat")
    MANAGE = "manage", gettext_lazy("Manage: change my account and its tokens")


def every_scope() -> list[str]:
    return list(Scope.values)


class Token(models.Model):
    """An API token. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    # Set if an OAuth app holds this token.
    authorization = models.ForeignKey(
        "oauth.Authorization", models.CASCADE, null=True, editable=False, related_name="tokens"
    )
    name = models.CharField(max_length=60, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    scopes = models.JSONField(default=every_scope)
    # The push device that it last subscribed. A password change made with this token keeps it.
    device_id = models.BigIntegerField(null=True, blank=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True, blank=True, editable=False)

    def __str__(self) -> str:
        return f"Token {self.pk}"


class Relation(models.Model):
    """`user` follows or blocks `target`."""

    user = models.ForeignKey(User, models.CASCADE, related_name="%(class)ss_made")
    target = models.ForeignKey(User, models.CASCADE, related_name="%(class)ss_received")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["user", "target"], name="one_%(class)s_a_pair"),
            models.CheckConstraint(
                condition=~models.Q(user=models.F("target")), name="no_%(class)s_of_oneself"
            ),
        ]


class Follow(Relation):
    pass


class Block(Relation):
    pass


class Report(models.Model):
    """Something for the moderators to decide about a player: see games/moderation/."""

    class Reason(models.TextChoices):
        ABUSE = "abuse", gettext_lazy("Insults or harassment")
        CHEATING = "cheating", gettext_lazy("Cheating")
        NAME = "name", gettext_lazy("An offensive name")
        SPAM = "spam", gettext_lazy("Advertising or spam")
        OTHER = "other", gettext_lazy("Something else")

    class Subject(models.TextChoices):
        PLAYER = "player"
        LINE = "line"
        TABLE = "table"
        CLUB = "club"
        TOURNAMENT = "tournament"
        CONTEST = "contest"  # The target's result in it.
        ANSWER = "answer"  # The target's own, to a sanction.

    class Status(models.TextChoices):
        OPEN = "open"
        UPHELD = "upheld"
        DISMISSED = "dismissed"

    # Null for a signed-out visitor, and for the site's own suspicion.
    reporter = models.ForeignKey(User, models.CASCADE, null=True, related_name="reports_made")
    target = models.ForeignKey(User, models.CASCADE, related_name="reports_received")
    reason = models.CharField(max_length=16, choices=Reason)
    comment = models.TextField(max_length=1000, blank=True)
    # Ids and not foreign keys: this app knows no game.
    subject = models.CharField(max_length=16, choices=Subject, default=Subject.PLAYER)
    subject_id = models.CharField(max_length=32, blank=True, default="")
    game = models.CharField(max_length=32, blank=True)
    quote = models.TextField(max_length=1000, blank=True)
    # For the site's own suspicion: its name, which is filed once for a player.
    suspicion = models.CharField(max_length=100, blank=True, default="")
    # What the site itself saw: a suspicion's figures, or the `name` that a reported player had.
    evidence = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)
    mailed_at = models.DateTimeField(null=True, help_text="When the moderators were told of it.")
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN, db_index=True)
    handled_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    handled_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Report {self.pk}"


class Sanction(models.Model):
    """Given at the moderator's desk. It is kept here because chat, tables and sign-in obey it."""

    class Kind(models.TextChoices):
        WARNING = "warning", gettext_lazy("Warning")
        CHAT = "chat", gettext_lazy("Ban from chat")
        RATED = "rated", gettext_lazy("Ban from rated play")
        SUSPENSION = "suspension", gettext_lazy("Suspension")

    user = models.ForeignKey(User, models.CASCADE, related_name="sanctions")
    kind = models.CharField(max_length=16, choices=Kind)
    reason = models.TextField(max_length=500, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField(null=True, help_text="Null if it lasts until it is lifted.")
    in_force = models.BooleanField(default=True)
    lifted_at = models.DateTimeField(null=True)
    answer = models.TextField(max_length=1000, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["ends_at"], condition=models.Q(in_force=True), name="to_expire")
        ]


class PendingMail(models.Model):
    """The text of a verification or password mail, kept while its delivery is in the outbox."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    address = models.EmailField()
    subject = models.TextField()
    body = models.TextField()


class UsedKey(models.Model):
    """An idempotency key: see services/idempotency.py. Every move stores one, so it is small."""

    owner = models.CharField(max_length=32, help_text="An account's id, or a score pad's topic.")
    key = models.BigIntegerField(help_text="A hash.")
    request = models.BigIntegerField(help_text="A hash.")
    result = models.CharField(max_length=16, help_text="The id of what the request created.")
    expires = models.BigIntegerField(null=True, db_index=True, help_text="In Unix time.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "key"], name="one_use_of_a_key")]
