"""The caller's own account."""

from django.contrib.auth import update_session_auth_hash
from django.http import JsonResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import closing, emails, export, guessing, passwords, preferences, rates, signup
from accounts.api import shapes
from accounts.base.api import Route
from accounts.models import Scope, User


class Managing(Route):
    scope = Scope.MANAGE

    def account(self) -> Response:
        return Response(shapes.OwnAccount(export.account_details(self.user)).data)

    def stay_signed_in(self, user: User) -> None:
        """Keeps this call's address known, and its session open, past a change of password."""
        self.request.user = user
        guessing.remember_address(self.request, user)
        if self.request.auth is None:
            update_session_auth_hash(self.request, user)


class Me(Managing):
    @extend_schema(responses=shapes.OwnAccount)
    def get(self, request: Request) -> Response:
        """Your account."""
        return self.account()

    @extend_schema(request=shapes.Preferences, responses=shapes.OwnAccount)
    def patch(self, request: Request) -> Response:
        """Changes your preferences."""
        preferences.update(self.user, **self.body(shapes.Preferences))
        return self.account()


class Upgrade(Managing):
    rates = {"POST": rates.SIGN_UP}

    @extend_schema(request=shapes.SignUp, responses=shapes.OwnAccount)
    def post(self, request: Request) -> Response:
        """Gives a guest a name and password. Their games and tokens stay."""
        self.stay_signed_in(signup.sign_up(guest=self.user, **self.body(shapes.SignUp)))
        return self.account()


class Password(Managing):
    @extend_schema(request=shapes.PasswordChange, responses={204: None})
    def put(self, request: Request) -> Response:
        """Changes your password and signs other browsers out. Tokens stay."""
        passwords.require_checkable(self.user)
        passwords.change(self.user, **self.body(shapes.PasswordChange))
        self.stay_signed_in(self.user)
        return Response(status=204)


class Email(Managing):
    @extend_schema(request=shapes.EmailChange, responses=shapes.OwnAccount)
    def put(self, request: Request) -> Response:
        """Mails a link to a new address. The old one stays in use until the link is followed."""
        rates.MAIL_FROM_ONE_ACCOUNT.require_left(self.user.pk)
        passwords.require_checkable(self.user)
        body = self.body(shapes.EmailChange)
        emails.change(self.user, body["email"] or "", body["password"])
        return self.account()


class EmailLink(Managing):
    @extend_schema(request=None, responses={202: None})
    def post(self, request: Request) -> Response:
        """Mails the link to `pending_email` again."""
        rates.MAIL_FROM_ONE_ACCOUNT.require_left(self.user.pk)
        emails.send_link_again(self.user)
        return Response(status=202)


class Export(Route):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> JsonResponse:
        """Everything that the site holds about you, one key a subject."""
        return export.download(self.user)


class Deletion(Managing):
    @extend_schema(request=shapes.Closure, responses={204: None})
    def post(self, request: Request) -> Response:
        """Deletes your account for good. Your games are resigned and stay, with you anonymous."""
        rates.PASSWORD_CHECKS.require_left(self.user.pk)
        closing.close_own_account(self.user, **self.body(shapes.Closure))
        return Response(status=204)
