"""Checks a name and password. Pages, the admin and the API all come through here."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import rates
from accounts.base.prepared import prepared
from accounts.base.refusals import Refused
from accounts.base.throttle import client_address
from accounts.models import User
from accounts.names import name_key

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
        if request is not None:
            address = client_address(request)
            rates.SIGN_IN.spend(address)
            rates.SIGN_IN_AS_ONE_NAME.spend((address, name_key(login)))
        if "@" in login:
            owners = User.objects.filter(
                emailaddress__email=login.lower(), emailaddress__verified=True
            )
            login = owners.values_list("username", flat=True).first() or ""
        user = User.objects.named(login).first()
        if user is None or password is None:
            User().set_password("")  # Takes as long as for a known address.
            return None
        if not user.check_password(password):
            return None
        if not user.is_active:
            raise Refused(403, "account_suspended", _("A moderator has suspended this account."))
        return user

    def get_user(self, user_id: int) -> User | None:
        return next(iter(_active_user(user_id)), None)


@prepared
def _active_user(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id, is_active=True)
