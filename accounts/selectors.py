"""Finding people."""

from accounts.base.refusals import NotAuthenticated, NotFound
from accounts.models import User


def player_named(username: str) -> User:
    """The open account of that name, however its case was typed."""
    if player := User.objects.named(username).filter(closed_at=None).first():
        return player
    raise NotFound


def locked(user: User) -> User:
    """The caller's account as it is now, held until the transaction ends."""
    if current := User.objects.locking().filter(pk=user.pk, closed_at=None).first():
        return current
    raise NotAuthenticated
