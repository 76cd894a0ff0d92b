"""Revoking tokens and sessions, and suspending accounts. Their open sockets close too."""

from typing import NamedTuple

from allauth.account.models import EmailAddress
from django.http import HttpRequest

from accounts.auth.authentication import recheck_sockets
from accounts.models import Token, User
from accounts.notifications import endpoints, inbox
from accounts.oauth.models import Code
from accounts.services.signals import account_changed, player_gone
from chinchon_site.core.refusals import NotFound
from chinchon_site.core.transactions import write_transaction


class Kept(NamedTuple):
    """The caller's own token and push device, which stay when all the others are revoked."""

    token_id: int | None = None
    device_id: int | None = None


NOTHING = Kept()


def kept_by(request: HttpRequest) -> Kept:
    if isinstance(token := getattr(request, "auth", None), Token):
        return Kept(token.pk, token.device_id)
    return Kept(device_id=request.session.get(endpoints.SESSION_KEY))


def revoke_token(user: User, token_id: int) -> None:
    with write_transaction():
        deleted, _kinds = user.tokens.filter(pk=token_id).delete()
        if not deleted:
            raise NotFound
        changed(user)


def revoke_all(user: User, kept: Kept = NOTHING, *, keep_pending_address: bool = False) -> None:
    """Ends all that someone with the old password, or a guest's link, could have set up."""
    with write_transaction():
        User.objects.locking().get(pk=user.pk)
        with inbox.locked(user.pk) as own:
            own.endpoints.exclude(pk__in=[kept.device_id]).delete()
            Code.objects.filter(authorization__user=user).delete()
            user.tokens.exclude(pk__in=[kept.token_id]).delete()
            user.authorizations.filter(tokens=None).delete()
        if not keep_pending_address:  # It may be an intruder's, and could be mailed a reset link.
            EmailAddress.objects.filter(user=user, verified=False).delete()
        changed(user)


def suspend(user: User) -> None:
    """Its sessions and tokens stop working until it is reinstated."""
    with write_transaction():
        User.objects.filter(pk=user.pk).update(is_active=False)
        changed(user)


def reinstate(user: User) -> None:
    with write_transaction():
        User.objects.filter(pk=user.pk, closed_at=None).update(is_active=True)
        changed(user)


def signed_out(user: User) -> None:
    if not user.is_guest:
        recheck_sockets(user.pk)
        return
    with write_transaction():
        # A guest with no confirmed address has one session. A null `last_login` says it has ended.
        User.objects.filter(pk=user.pk, is_guest=True).update(last_login=None)
        changed(user)


def changed(user: User) -> None:
    """Call it in the transaction that may have taken away, or given back, some access."""
    recheck_sockets(user.pk)
    account_changed.send(User, user=user)
    if User.objects.gone().filter(pk=user.pk).exists():
        player_gone.send(User, user=user)
