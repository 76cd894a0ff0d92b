"""API tokens: shown once, stored as a hash. 256 random bits need no salt and no slow hash."""

import secrets
from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from accounts.activity.counting import note_visit
from accounts.auth.selectors import tokens_with_digest
from accounts.models import Scope, Token, User
from accounts.services.selectors import locked, require_same_password
from chinchon_site.core.refusals import NotAuthenticated
from chinchon_site.core.text import digest
from chinchon_site.core.transactions import write_transaction

PREFIX = "chn_"
USE_PRECISION = timedelta(minutes=10)


def new_secret() -> str:
    return PREFIX + secrets.token_urlsafe(32)


def create(
    user: User,
    name: str = "",
    scopes: Collection[str] = tuple(Scope.values),
    authorization_id: int | None = None,
    secret: str = "",
) -> tuple[Token, str]:
    """A new token and its secret. With `authorization_id` it is that app's."""
    secret = secret or new_secret()
    granted = [scope for scope in Scope.values if scope in scopes]
    with write_transaction():
        locked(user)
        require_same_password(user)
        if authorization_id:
            require_authorization(user, authorization_id)
        token = user.tokens.create(
            name=name, scopes=granted, digest=digest(secret), authorization_id=authorization_id
        )
    return token, secret


def require_authorization(user: User, authorization_id: int) -> None:
    """Call it with the account or inbox locked: the app may have just been disconnected."""
    if not user.authorizations.filter(pk=authorization_id).exists():
        raise NotAuthenticated


def issue(user: User, name: str = "", scopes: Collection[str] = tuple(Scope.values)) -> str:
    return create(user, name, scopes)[1]


def find(secret: str) -> Token | None:
    return next(iter(tokens_with_digest(digest(secret))), None)


def note_use(token: Token) -> None:
    """Writes only now and then, so that a busy program's calls stay cheap."""
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at > USE_PRECISION:
        with write_transaction():
            # The account first, the order in which closing it locks, to avoid a deadlock.
            note_visit(token.user)
            Token.objects.filter(pk=token.pk).update(last_used_at=now)


def note_device(token: Token, device_id: int) -> None:
    with write_transaction():
        Token.objects.filter(pk=token.pk).update(device_id=device_id)
