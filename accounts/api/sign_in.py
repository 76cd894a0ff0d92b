"""The routes for callers who have no token yet."""

from django.contrib.auth import authenticate
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import serializers
from accounts.api.base import Route
from accounts.api.tokens import issued
from accounts.auth import neighbours, passwords, rates, sign_in_limits, tokens
from accounts.backends import BAD_CREDENTIALS
from accounts.models import Scope
from accounts.services import guest_addresses, guests, preferences, signup
from chinchon_site.core.rates import client_address
from chinchon_site.core.refusals import Invalid, Refused


class AnonymousRoute(Route):
    # A stale token that a client still sends must not keep it from getting a new one.
    authentication_classes = ()
    permission_classes = ()


class Accounts(AnonymousRoute):
    workloads = {"POST": "passwords"}
    rates = {"POST": rates.SIGN_UP}

    @extend_schema(request=serializers.NewAccount, responses={201: serializers.IssuedToken})
    def post(self, request: Request) -> Response:
        """Opens an account and gives its first token. An `email` gets a link to verify it."""
        body = self.body(serializers.NewAccount)
        scopes = body.pop("scopes")
        body["address_key"] = neighbours.member_key(request)
        user = signup.sign_up(**preferences.guessed_from(request) | body)
        sign_in_limits.remember_address(request, user)
        return issued(user, scopes=scopes)


class Guests(AnonymousRoute):
    @extend_schema(request=None, responses={201: serializers.IssuedToken})
    def post(self, request: Request) -> Response:
        """Opens a guest account, with a made-up name and no password."""
        return issued(guests.create_guest(request))


class GuestLinks(AnonymousRoute):
    @extend_schema(request=serializers.PasswordReset, responses={202: None})
    def post(self, request: Request) -> Response:
        """Mails a guest a link that signs in a browser. The answer is the same for any address."""
        rates.PASSWORD_RESETS.require_left(client_address(request))
        guest_addresses.mail_fresh_links(request, **self.body(serializers.PasswordReset))
        return Response(status=202)


class Tokens(AnonymousRoute):
    workloads = {"POST": "passwords"}

    @extend_schema(request=serializers.SignIn, responses={201: serializers.IssuedToken})
    def post(self, request: Request) -> Response:
        """Gives a new token for a name and password."""
        rates.SIGN_IN.require_left(client_address(request))
        user = authenticate(request, **self.body(serializers.Credentials))
        if user is None:
            raise Refused("bad_credentials", BAD_CREDENTIALS)
        body = self.body(serializers.SignIn)
        if "guest_token" in body:
            token = tokens.find(body["guest_token"])
            if not (token and token.user.is_guest and Scope.MANAGE in token.scopes):
                raise Invalid({"guest_token": [_("This token is wrong or has been revoked.")]})
            if not body["resign"] and guests.are_rivals(token.user, user):
                raise Refused("would_resign")
            guests.adopt(token.user, user)
        return issued(user, name=body["name"], scopes=body["scopes"])


class PasswordResets(AnonymousRoute):
    @extend_schema(request=serializers.PasswordReset, responses={202: None})
    def post(self, request: Request) -> Response:
        """Mails a link to choose a new password. The answer is the same for any address."""
        rates.PASSWORD_RESETS.require_left(client_address(request))
        passwords.mail_reset_link(request, **self.body(serializers.PasswordReset))
        return Response(status=202)
