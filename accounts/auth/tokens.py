"""API tokens: shown once, stored as a hash. 256 random bits need no salt and no slow hash."""

import secrets
from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from accounts.auth.selectors import tokens_with_digest
from accounts.models import Scope, Token, User
from chinchon_site.core.text import digest
from chinchon_site.core.transactions import write_transaction

PREFIX = "chn_"
USE_PRECISION = timedelta(minutes=10)


def create(
    user: User, name: str = "", scopes: Collection[str] = tuple(Scope.values)
) -> tuple[Token, str]:
    """A new token and its secret."""
    secret = PREFIX + secrets.token_urlsafe(32)
    granted = [scope for scope in Scope.values if scope in scopes]
    with write_transaction():
        token = Token.objects.create(user=user, name=name, scopes=granted, digest=digest(secret))
    return token, secret


def issue(user: User, name: str = "", scopes: Collection[str] = tuple(Scope.values)) -> str:
    return create(user, name, scopes)[1]


def find(secret: str) -> Token | None:
    return next(iter(tokens_with_digest(digest(secret))), None)


def note_use(token: Token) -> None:
    """Writes only now and then, so that a busy program's calls stay cheap."""
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at > USE_PRECISION:
        with write_transaction():
            # The account first: closing it locks in that order too.
            User.objects.filter(pk=token.user_id).update(last_seen_at=now)
            Token.objects.filter(pk=token.pk).update(last_used_at=now)
