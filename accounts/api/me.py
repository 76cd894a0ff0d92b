"""The caller's own account."""

from django.contrib.auth import update_session_auth_hash
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import serializers
from accounts.api.base import ManagedRoute, Route
from accounts.auth import access, neighbours, passwords, rates, sign_in_limits
from accounts.auth.authentication import SITE_COOKIE, has_scope
from accounts.models import Scope, User
from accounts.notifications.reach import reach_of
from accounts.services import closing, email_addresses, export, guest_addresses, preferences, signup


class AccountRoute(Route):
    scope = Scope.MANAGE

    def account(self) -> Response:
        details = export.account_details(self.user) | {"reachable": reach_of(self.user).works}
        if not has_scope(self.request.auth, Scope.MANAGE):
            details |= {"email": None, "pending_email": None}
        return Response(serializers.OwnAccount(details).data)

    def stay_signed_in(self, user: User) -> None:
        """After a password change, keeps the caller's address trusted and their session open."""
        self.request.user = user
        sign_in_limits.remember_address(self.request, user)
        if self.request.auth is SITE_COOKIE:
            update_session_auth_hash(self.request, user)


class Me(AccountRoute):
    @extend_schema(responses=serializers.OwnAccount)
    def get(self, request: Request) -> Response:
        """Your account. Without the scope `manage`, its e-mail addresses are null."""
        return self.account()

    @extend_schema(request=serializers.Preferences, responses=serializers.OwnAccount)
    def patch(self, request: Request) -> Response:
        """Changes your preferences."""
        chosen = self.body(serializers.Preferences)
        # Checked here first, so that an error has the API's name for the field.
        preferences.check_nickname(self.user, chosen.get("nickname", ""), "display_name")
        preferences.update(self.user, **chosen)
        return self.account()


class Upgrade(AccountRoute):
    workloads = {"POST": "passwords"}
    rates = {"POST": rates.SIGN_UP}

    @extend_schema(request=serializers.SignUp, responses=serializers.OwnAccount)
    def post(self, request: Request) -> Response:
        """Gives a guest a name and password. Their games and tokens stay.

        Their address stays only if `email` names it again. If they have a confirmed one, other
        tokens, webhooks and push devices end, as on changing a password.
        """
        body = self.body(serializers.SignUp) | {"address_key": neighbours.member_key(request)}
        self.stay_signed_in(signup.sign_up(guest=self.user, **body, kept=access.kept_by(request)))
        return self.account()


class Password(AccountRoute):
    workloads = {"PUT": "passwords"}

    @extend_schema(request=serializers.PasswordChange, responses={204: None})
    def put(self, request: Request) -> Response:
        """Changes your password, and ends every other way in to the account.

        Sessions, tokens, apps' access, webhooks and push devices end. Only the token or session
        that calls stays, with the push device that it last subscribed. `pending_email` is removed.
        """
        passwords.require_checkable(self.user)
        body = self.body(serializers.PasswordChange)
        passwords.change(self.user, **body, kept=access.kept_by(request))
        self.stay_signed_in(self.user)
        return Response(status=204)


class Email(AccountRoute):
    workloads = {"PUT": "passwords"}

    @extend_schema(request=serializers.EmailChange, responses=serializers.OwnAccount)
    def put(self, request: Request) -> Response:
        """Mails a link to a new address. The old one stays in use until the link is followed.

        A guest needs no password. Their old address ends at once, with its links. If it was
        confirmed, so do their other sessions, tokens, webhooks and push devices, as on changing a
        password. They confirm the new one with the mail's code, in `me/email/code/`.
        """
        rates.MAIL_FROM_ONE_ACCOUNT.require_left(self.user.pk)
        rates.PASSWORD_CHECKS.require_left(self.user.pk)
        body = self.body(serializers.EmailChange)
        email_addresses.change(
            self.user, body["email"] or "", body["password"], kept=access.kept_by(request)
        )
        if self.user.is_guest:
            self.stay_signed_in(self.user)
        return self.account()


class EmailLink(AccountRoute):
    @extend_schema(request=None, responses={202: None})
    def post(self, request: Request) -> Response:
        """Mails the link to `pending_email` again."""
        rates.MAIL_FROM_ONE_ACCOUNT.require_left(self.user.pk)
        email_addresses.send_link_again(self.user)
        return Response(status=202)


class EmailCode(AccountRoute):
    @extend_schema(request=serializers.EmailCode, responses=serializers.OwnAccount)
    def post(self, request: Request) -> Response:
        """Confirms a guest's `pending_email`. From then on, the links mailed to it sign them in."""
        rates.CODES_FROM_ONE_GUEST.require_left(self.user.pk)
        guest_addresses.confirm(self.user, **self.body(serializers.EmailCode))
        return self.account()


class Export(ManagedRoute):
    workloads = {"GET": "downloads"}

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> StreamingHttpResponse:
        """Everything that the site holds about you, one key a subject."""
        return export.download(self.user)


class Deletion(AccountRoute):
    workloads = {"POST": "passwords"}

    @extend_schema(request=serializers.Closure, responses={204: None})
    def post(self, request: Request) -> Response:
        """Deletes your account for good. Your games are resigned and stay, with you anonymous."""
        rates.PASSWORD_CHECKS.require_left(self.user.pk)
        closing.close_own_account(self.user, **self.body(serializers.Closure))
        return Response(status=204)
