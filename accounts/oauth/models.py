import secrets

from django.db import models

from accounts.models import Token, User

NAME_LENGTH = 60


def new_client_id() -> str:
    return secrets.token_hex(12)


class App(models.Model):
    """A program that people sign in to. In OAuth's terms a public client: it has no secret."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="apps")
    client_id = models.CharField(max_length=24, unique=True, default=new_client_id, editable=False)
    name = models.CharField(max_length=NAME_LENGTH)
    redirect_uris = models.JSONField(default=list)
    # With no redirect to bind it, anyone could ask for a code in this app's name. So it is opt-in.
    device_flow = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    # A job then signs its people out, one at a time.
    deleted_at = models.DateTimeField(null=True, editable=False, db_index=True)

    def __str__(self) -> str:
        return self.name


class Authorization(models.Model):
    """One person's yes to one app. The app's tokens and webhooks for them end with it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="authorizations", db_index=False)
    app = models.ForeignKey(App, models.CASCADE, related_name="authorizations")
    # All that they have agreed to. Each token has those that were asked for with it.
    scopes = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "app"], name="one_yes_an_app")]


class Code(models.Model):
    """An authorization code or a device code, good for one token. Only its hash is kept."""

    digest = models.CharField(max_length=64, unique=True)
    app = models.ForeignKey(App, models.CASCADE, related_name="codes")
    scopes = models.JSONField()
    expires_at = models.DateTimeField(db_index=True)
    # Null until the person agrees.
    authorization = models.ForeignKey(Authorization, models.CASCADE, null=True, related_name="+")
    used = models.BooleanField(default=False)
    token = models.ForeignKey(Token, models.SET_NULL, null=True, related_name="+")

    # An authorization code's.
    redirect_uri = models.TextField(blank=True)
    challenge = models.CharField(max_length=128, blank=True)

    # A device code's.
    user_code = models.CharField(max_length=8, unique=True, null=True, blank=True)
    denied = models.BooleanField(default=False)
