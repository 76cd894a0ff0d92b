"""Taking access away. Open sockets close with it."""

from accounts.auth.authentication import recheck_sockets
from accounts.models import User
from chinchon_site.core.refusals import NotFound
from chinchon_site.core.transactions import write_transaction


def revoke_token(user: User, token_id: int) -> None:
    with write_transaction():
        deleted, _kinds = user.tokens.filter(pk=token_id).delete()
        if not deleted:
            raise NotFound
        recheck_sockets(user.pk)


def suspend(user: User) -> None:
    """Its sessions and tokens stop working until an operator makes it active again."""
    with write_transaction():
        User.objects.filter(pk=user.pk).update(is_active=False)
        recheck_sockets(user.pk)
