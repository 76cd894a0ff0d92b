"""Finding people."""

import re

from allauth.account.models import EmailAddress
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from accounts.models import GuestAddress, User
from accounts.names import search_key
from chinchon_site.core.refusals import NotAuthenticated, NotFound

MOST_SUGGESTED = 3


def player_named(username: str) -> User:
    """The open account of that name, however its case was typed."""
    if player := User.objects.named(username).filter(closed_at=None).first():
        return player
    raise NotFound


def nobody_named(typed: str) -> str:
    """The error for an unknown name. It suggests names that differ only in their accents."""
    alike = User.objects.filter(search_key=search_key(typed), is_active=True).order_by("pk")
    if names := list(alike.values_list("username", flat=True)[:MOST_SUGGESTED]):
        question = _("No player has that name. Do you mean %(names)s?")
        return question % {"names": get_text_list(list(names))}
    return _("No player has that name. Check how it is spelled.")


def locked(user: User) -> User:
    """Reloads the caller's account and locks it until the transaction ends."""
    if current := User.objects.locking().filter(pk=user.pk, closed_at=None).first():
        return current
    raise NotAuthenticated


def require_same_password(user: User) -> None:
    """Call it under a lock. It stops a request that was authenticated before a password change."""
    if not User.objects.filter(pk=user.pk, password=user.password).exists():
        raise NotAuthenticated


def verified_address(user: User) -> str | None:
    return _address(user, verified=True)


def pending_address(user: User) -> str | None:
    return _address(user, verified=False)


def _address(user: User, *, verified: bool) -> str | None:
    model = GuestAddress if user.is_guest else EmailAddress
    addresses = model.objects.filter(user=user, verified=verified)
    address: str | None = addresses.values_list("email", flat=True).first()
    return address


def unique_name_in(typed: str) -> str:
    """The username in "@name" or "Display Name (name)", or else an empty string.

    >>> [unique_name_in(text) for text in (" @mj84", "María José (mj84)", "María @mj84", "María")]
    ['mj84', 'mj84', 'mj84', '']
    """
    marked = re.search(r"[(@]\s*([^()@\s]+)\s*\)?\s*$", typed)
    return marked[1] if marked else ""
