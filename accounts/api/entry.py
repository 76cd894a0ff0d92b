"""The routes that give a caller their first token."""

from django.contrib.auth import authenticate
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import rates, signup, tokens
from accounts.base.api import Route, Shape
from accounts.base.refusals import Refused


class Credentials(Shape):
    username = serializers.CharField()
    password = serializers.CharField(trim_whitespace=False)


class NewAccount(Credentials):
    email = serializers.EmailField(required=False, allow_blank=True)


class IssuedToken(Shape):
    username = serializers.CharField()
    token = serializers.CharField()


class Accounts(Route):
    authentication_classes = ()
    permission_classes = ()
    rates = {"POST": rates.SIGN_UP}

    @extend_schema(request=NewAccount, responses={201: IssuedToken})
    def post(self, request: Request) -> Response:
        user = signup.sign_up(**self.body(NewAccount))
        return Response({"username": user.username, "token": tokens.issue(user)}, 201)


class Tokens(Route):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(request=Credentials, responses={201: IssuedToken})
    def post(self, request: Request) -> Response:
        user = authenticate(request, **self.body(Credentials))
        if user is None:
            raise Refused(401, "bad_credentials", _("The name or the password is wrong."))
        return Response({"username": user.username, "token": tokens.issue(user)}, 201)
