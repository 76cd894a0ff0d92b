"""The caller's own tokens."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import serializers
from accounts.api.base import Route
from accounts.auth import access, rates, tokens
from accounts.auth.authentication import require_scope
from accounts.models import Scope, User
from chinchon_site.core.paging import CURSOR, list_of, paginate


def issued(user: User, **details: Any) -> Response:
    token, secret = tokens.create(user, **details)
    answer = {"id": token.pk, "username": user.username, "token": secret, "scopes": token.scopes}
    return Response(answer, 201, headers={"Cache-Control": "no-store"})


class OwnTokens(Route):
    scope = Scope.MANAGE
    rates = {"POST": rates.NEW_TOKENS}

    @extend_schema(parameters=[CURSOR], responses=list_of(serializers.TokenDetails))
    def get(self, request: Request) -> Response:
        """Your tokens, newest first. An app's token needs `manage` as well."""
        if self.authorization_id:
            require_scope(request.auth, Scope.MANAGE)
        page = paginate(request, self.user.tokens.all(), ["-id"])
        return page.response(lambda token: serializers.TokenDetails(token).data)

    @extend_schema(request=serializers.NewToken, responses={201: serializers.IssuedToken})
    def post(self, request: Request) -> Response:
        """Makes a token. A token cannot give a scope that it lacks. An app's ends with it."""
        body = self.body(serializers.NewToken)
        for scope in body["scopes"]:
            require_scope(request.auth, scope)
        return issued(self.user, **body, authorization_id=self.authorization_id)


class OwnToken(Route):
    scope = Scope.MANAGE

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Revokes a token and closes its sockets."""
        access.revoke_token(self.user, id)
        return Response(status=204)
