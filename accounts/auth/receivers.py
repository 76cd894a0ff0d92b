from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.auth import access
from accounts.models import User


@receiver(user_logged_out)
def close_sockets_on_sign_out(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user is not None:
        # Django deletes the session only after this signal, but sockets are about to check it.
        # Its data stays in memory for the other receivers.
        request.session.delete()
        access.signed_out(user)
