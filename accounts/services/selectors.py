"""Finding people."""

from allauth.account.models import EmailAddress

from accounts.models import User
from chinchon_site.core.refusals import NotAuthenticated, NotFound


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


def verified_address(user: User) -> str | None:
    return _address(user, verified=True)


def pending_address(user: User) -> str | None:
    return _address(user, verified=False)


def _address(user: User, *, verified: bool) -> str | None:
    addresses = EmailAddress.objects.filter(user=user, verified=verified)
    address: str | None = addresses.values_list("email", flat=True).first()
    return address
