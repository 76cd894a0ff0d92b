from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth import models as auth
from django.db import models
from django.utils.translation import gettext as _

from accounts.names import name_key, search_key


class UserManager(auth.UserManager["User"]):
    def named(self, username: str) -> "models.QuerySet[User]":
        """The account of that name, however its case was typed."""
        return self.filter(name_key=name_key(username))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(auth.AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    # SQLite folds only ASCII, so uniqueness and search rest on these two.
    name_key = models.CharField(max_length=150, unique=True, editable=False)
    search_key = models.CharField(max_length=150, db_index=True, editable=False)
    language = models.CharField(max_length=8, choices=settings.LANGUAGES, default="es")
    time_zone = models.CharField(max_length=64, default="Europe/Madrid")
    is_guest = models.BooleanField(default=False)
    # A deleted account stays as an anonymous row, so that its opponents' history is whole.
    closed_at = models.DateTimeField(null=True, blank=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.username)
        self.search_key = search_key(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "name_key", "search_key"}
        super().save(*args, **kwargs)

    @property
    def display_name(self) -> str:
        return _("Anonymous") if self.closed_at else self.username

    def get_full_name(self) -> str:
        return self.display_name

    def get_short_name(self) -> str:
        return self.display_name


class Token(models.Model):
    """An API token. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.user}: {self.name}"
