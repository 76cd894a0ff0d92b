"""API tokens: shown once, stored as a hash."""

import hashlib
import secrets

from accounts.models import Token, User

PREFIX = "chn_"


def issue(user: User, name: str = "") -> str:
    secret = PREFIX + secrets.token_urlsafe(32)
    Token.objects.create(user=user, name=name, digest=_digest(secret))
    return secret


def find(secret: str) -> Token | None:
    try:
        return Token.objects.select_related("user").get(
            digest=_digest(secret), user__is_active=True
        )
    except Token.DoesNotExist:
        return None


def _digest(secret: str) -> str:
    # 256 random bits need no salt and no slow hash.
    return hashlib.sha256(secret.encode()).hexdigest()
