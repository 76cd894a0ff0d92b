"""Taking access away. Open sockets close with it."""

from accounts.auth.authentication import recheck_sockets
from accounts.models import User
from accounts.services.signals import player_gone
from chinchon_site.core.refusals import NotFound
from chinchon_site.core.transactions import write_transaction


def revoke_token(user: User, token_id: int) -> None:
    with write_transaction():
        deleted, _kinds = user.tokens.filter(pk=token_id).delete()
        if not deleted:
            raise NotFound
        changed(user)


def suspend(user: User) -> None:
    """Its sessions and tokens stop working until an operator makes it active again."""
    with write_transaction():
        User.objects.filter(pk=user.pk).update(is_active=False)
        changed(user)


def signed_out(user: User) -> None:
    if not user.is_guest:
        recheck_sockets(user.pk)
        return
    with write_transaction():
        # A guest signs in only once, so this says whether they still have that session.
        User.objects.filter(pk=user.pk, is_guest=True).update(last_login=None)
        changed(user)


def changed(user: User) -> None:
    """Call it in the transaction that may have taken some of their access away."""
    recheck_sockets(user.pk)
    if User.objects.gone().filter(pk=user.pk).exists():
        player_gone.send(User, user=user)
