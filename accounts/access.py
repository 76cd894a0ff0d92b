"""Taking access away. Open sockets close with it."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.authentication import recheck_sockets
from accounts.base.refusals import NotFound
from accounts.base.transactions import write_transaction
from accounts.models import User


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


@receiver(user_logged_out)
def close_sockets_on_sign_out(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user is not None:
        # Django flushes after this signal, too late for the sockets that are about to look.
        request.session.flush()
        recheck_sockets(user.pk)
