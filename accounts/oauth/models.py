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
    # Opt-in, because the device flow lets anyone ask for a code in this app's name.
    device_flow = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    # Once this is set, a job revokes the app's authorizations one by one and deletes it.
    deleted_at = models.DateTimeField(null=True, editable=False, db_index=True)

    def __str__(self) -> str:
        return self.name


class Authorization(models.Model):
    """A person's consent to an app. Deleting it deletes the app's tokens and webhooks for them."""

    user = models.ForeignKey(User, models.CASCADE, related_name="authorizations", db_index=False)
    app = models.ForeignKey(App, models.CASCADE, related_name="authorizations")
    # Every scope that they have granted. A token has only those that were requested for it.
    scopes = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "app"], name="one_authorization_per_app")
        ]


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

    # Only for an authorization code.
    redirect_uri = models.TextField(blank=True)
    challenge = models.CharField(max_length=128, blank=True)

    # Only for a device code.
    user_code = models.CharField(max_length=8, unique=True, null=True, blank=True)
    denied = models.BooleanField(default=False)
