"""The queries that tell who is calling. Every move runs them."""

from django.contrib.sessions.models import Session
from django.db.models import QuerySet

from accounts.models import SELDOM_READ, Token, User
from chinchon_site.core.prepared import prepared


@prepared
def tokens_with_digest(digest: str) -> QuerySet[Token]:
    tokens = Token.objects.select_related("user").defer("created_at", "authorization", *SELDOM_READ)
    return tokens.filter(digest=digest, user__is_active=True)


@prepared
def sessions_with_key(key: str) -> QuerySet[Session]:
    return Session.objects.filter(pk=key)


@prepared
def active_users_with_id(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id, is_active=True)
