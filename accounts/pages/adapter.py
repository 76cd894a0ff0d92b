"""The site's allauth adapter: what happens on signing in, and which messages are shown."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.internal.flows.login import AUTHENTICATION_METHODS_SESSION_KEY
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from accounts.auth.authentication import signed_in
from accounts.backends import BAD_CREDENTIALS
from accounts.models import User
from accounts.services import guests, preferences

# allauth's other messages are dropped, since the next page already makes them obvious.
MESSAGES = {
    "account/messages/email_confirmed.txt": _("Your e-mail address is confirmed."),
    "account/messages/email_confirmation_failed.txt": _(
        "Another account already uses this address."
    ),
    "account/messages/password_changed.txt": _("Your password has been changed."),
}


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": BAD_CREDENTIALS,
        "email_password_mismatch": _(
            "The address or the password is wrong. If you have not confirmed the address yet, "
            "sign in with your name."
        ),
    }

    def login(self, request: HttpRequest, user: User) -> None:
        if (visitor := signed_in(request)) and visitor.is_guest:
            for sentence in guests.adopt(visitor, user):
                messages.info(request, sentence)
        super().login(request, user)
        # It holds the name or address as typed, which would outlive a deleted account.
        request.session.pop(AUTHENTICATION_METHODS_SESSION_KEY, None)

    def post_login(self, request: HttpRequest, user: User, **details: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **details)
        preferences.keep_language(response, user.language)
        return response

    def is_safe_url(self, url: str) -> bool:
        return url_has_allowed_host_and_scheme(url, self.request.get_host())

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str = "",
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if text := MESSAGES.get(message_template):
            messages.add_message(request, level, text)
