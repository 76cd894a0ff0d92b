"""Checks a name and password. Pages, the admin and the API all come through here.

Stored sessions name this module, so it cannot move.
"""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from accounts import addresses
from accounts.auth import sign_in_limits
from accounts.auth.bans import Suspended
from accounts.auth.selectors import active_users_with_id
from accounts.models import User

BAD_CREDENTIALS = gettext_lazy("The name or the password is wrong.")


class NameOrEmailBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        login = (username or kwargs.get("email") or "").strip()
        user = _owner_of(login)
        if request is not None:
            sign_in_limits.count_attempt(request, addresses.as_stored(login), user)
        if user is None or password is None:
            User().set_password("")  # Hash anyway, so that timing does not reveal unknown names.
            return None
        if not user.check_password(password):
            return None
        if not user.is_active:
            raise Suspended(user)
        if request is not None:
            sign_in_limits.remember_address(request, user)
        return user

    def get_user(self, user_id: int) -> User | None:
        return next(iter(active_users_with_id(user_id)), None)


def _owner_of(login: str) -> User | None:
    if "@" not in login:
        return User.objects.named(login).first()
    for email in addresses.spellings(login):
        owners = User.objects.filter(emailaddress__email=email, emailaddress__verified=True)
        if owner := owners.first():
            return owner
    return None
