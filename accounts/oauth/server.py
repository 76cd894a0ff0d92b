"""Authlib's authorization server, told where we keep apps, codes and tokens."""

import re
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from authlib.integrations import django_oauth2
from authlib.oauth2 import rfc6749, rfc7009, rfc7636, rfc8628
from authlib.oauth2.rfc6749.util import extract_basic_authorization
from django.conf import settings
from django.core.cache import cache
from django.urls import reverse
from django.utils import timezone

from accounts.auth import tokens
from accounts.models import Scope, Token, User
from accounts.oauth import authorizations, redirects, selectors
from accounts.oauth.models import App, Code
from chinchon_site.core.text import digest
from chinchon_site.core.transactions import write_transaction

CODE_SECONDS = 600
POLL_SECONDS = 5
AUTH_METHODS = ["none"]
CHALLENGE_METHODS = ["S256"]


@dataclass
class Client(rfc6749.ClientMixin):
    app: App

    def get_client_id(self) -> str:
        return self.app.client_id

    def get_default_redirect_uri(self) -> str | None:
        return self.app.redirect_uris[0] if len(self.app.redirect_uris) == 1 else None

    def get_allowed_scope(self, scope: str | None) -> str:
        asked = (scope or "").split() or [Scope.READ]
        return " ".join(each for each in Scope.values if each in asked)

    def check_redirect_uri(self, redirect_uri: str) -> bool:
        return any(redirects.matches(uri, redirect_uri) for uri in self.app.redirect_uris)

    def check_endpoint_auth_method(self, method: str, endpoint: str) -> bool:
        return method in AUTH_METHODS

    def check_response_type(self, response_type: str) -> bool:
        return response_type == "code"

    def check_grant_type(self, grant_type: str) -> bool:
        if grant_type == DeviceGrant.GRANT_TYPE:
            return self.app.device_flow
        return grant_type == CodeGrant.GRANT_TYPE


@dataclass
class StoredCode(rfc6749.AuthorizationCodeMixin, rfc8628.DeviceCredentialMixin):
    row: Code

    @property
    def code_challenge(self) -> str:
        return self.row.challenge

    def get_redirect_uri(self) -> str:
        return self.row.redirect_uri

    def get_scope(self) -> str:
        return " ".join(self.row.scopes)

    def get_client_id(self) -> str:
        return self.row.app.client_id

    def get_user_code(self) -> str:
        return self.row.user_code or ""

    def is_expired(self) -> bool:
        return self.row.expires_at <= timezone.now()


@dataclass
class StoredToken(rfc6749.TokenMixin):
    row: Token

    def check_client(self, client: Client) -> bool:
        return client.app.authorizations.filter(tokens=self.row).exists()


Request = rfc6749.OAuth2Request[Client, User]


class Server(django_oauth2.AuthorizationServer[Client, User]):
    def query_client(self, client_id: str) -> Client | None:
        if not re.fullmatch(r"[0-9a-f]+", client_id):  # PostgreSQL rejects a NUL in a query.
            return None
        app = selectors.usable_apps().filter(client_id=client_id).first()
        return Client(app) if app else None

    def save_token(self, token: dict[str, Any], request: Request) -> None:
        code = request.authorization_code or request.credential
        if not authorizations.redeem(code.row, request.user, token["access_token"]):
            # A reused code revokes its token. This comes after the PKCE check, or anyone who
            # had seen the code could sign the person out.
            if request.authorization_code:
                authorizations.revoke_token_of(code.row)
            raise rfc6749.InvalidGrantError("The code has been used, or access has ended.")


class CodeGrant(rfc6749.AuthorizationCodeGrant[Client, User, StoredCode]):
    TOKEN_ENDPOINT_AUTH_METHODS = AUTH_METHODS

    def save_authorization_code(self, code: str, request: Request) -> None:
        app, scopes = request.client.app, (request.scope or "").split()
        with write_transaction():
            _store(
                code,
                app=app,
                scopes=scopes,
                authorization=authorizations.grant(request.user, app, scopes),
                redirect_uri=request.payload.redirect_uri or "",
                challenge=request.payload.data["code_challenge"].strip(),
            )

    def query_authorization_code(self, code: str, client: Client) -> StoredCode | None:
        found = _find(code, app=client.app, user_code=None)
        return found if found and not found.is_expired() else None

    def delete_authorization_code(self, authorization_code: StoredCode) -> None:
        """The code is kept, marked as used, so that a second use can be detected."""

    def authenticate_user(self, authorization_code: StoredCode) -> User | None:
        return User.objects.filter(authorizations=authorization_code.row.authorization_id).first()


class OnlyS256(rfc7636.CodeChallenge):
    SUPPORTED_CODE_CHALLENGE_METHOD = CHALLENGE_METHODS

    def get_authorization_code_challenge_method(self, authorization_code: StoredCode) -> str:
        return "S256"


class DeviceAuthorization(rfc8628.DeviceAuthorizationEndpoint[Client, User]):
    CLIENT_AUTH_METHODS = AUTH_METHODS
    EXPIRES_IN = CODE_SECONDS
    INTERVAL = POLL_SECONDS

    def authenticate_client(self, request: Request) -> Client:
        client = super().authenticate_client(request)
        if not client.app.device_flow:
            raise rfc6749.UnauthorizedClientError("The device flow is off in this app's settings.")
        return client

    def get_verification_uri(self) -> str:
        return settings.SITE_URL + reverse("oauth-device")

    def save_device_credential(
        self, client_id: str, scope: str | None, data: dict[str, Any]
    ) -> None:
        with write_transaction():
            _store(
                data["device_code"],
                app=App.objects.get(client_id=client_id),
                scopes=(scope or "").split(),
                user_code=selectors.plain_user_code(data["user_code"]),
            )


class DeviceGrant(rfc8628.DeviceCodeGrant[Client, User, StoredCode]):
    TOKEN_ENDPOINT_AUTH_METHODS = AUTH_METHODS

    def query_device_credential(self, device_code: str) -> StoredCode | None:
        self._code = _find(device_code, user_code__isnull=False, used=False)
        return self._code

    def query_user_grant(self, user_code: str) -> tuple[User, bool] | None:
        assert self._code
        if self._code.row.denied:
            raise rfc6749.AccessDeniedError
        authorization = self._code.row.authorization
        return (authorization.user, True) if authorization else None

    def should_slow_down(self, credential: StoredCode) -> bool:
        # A second is allowed for, because a delayed poll arrives closer to the next one.
        return not cache.add(f"polled:{credential.row.digest}", True, POLL_SECONDS - 1)


class Revocation(rfc7009.RevocationEndpoint[Client, User, StoredToken]):
    CLIENT_AUTH_METHODS = AUTH_METHODS

    def query_token(self, token_string: str, token_type_hint: str) -> StoredToken | None:
        token = Token.objects.filter(digest=digest(token_string)).first()
        return StoredToken(token) if token else None

    def revoke_token(self, token: StoredToken, request: Request) -> None:
        authorizations.revoke_token(token.row)


def _store(code: str, **fields: Any) -> None:
    expires_at = timezone.now() + timedelta(seconds=CODE_SECONDS)
    Code.objects.create(digest=digest(code), expires_at=expires_at, **fields)


def _find(code: str, **conditions: Any) -> StoredCode | None:
    codes = Code.objects.select_related("app", "authorization__user").filter(**conditions)
    row = codes.filter(digest=digest(code)).first()
    return StoredCode(row) if row else None


def _named_client(query_client: Any, request: Request) -> Any:
    """Many libraries send the client's id as a Basic user name, with an empty secret."""
    named = request.payload.client_id or extract_basic_authorization(request.headers)[0]
    return query_client(named or "")


def _new_token(scope: str, request: Request, **unused: Any) -> dict[str, Any]:
    """It lasts until it is revoked, as a game can last months."""
    return {"token_type": "Bearer", "access_token": tokens.new_secret(), "scope": scope}


server = Server(Client, Token)
server.scopes_supported = Scope.values
server.defer_anonymous_errors = False  # The consent page shows those itself.
server.register_client_auth_method("none", _named_client)
server.register_token_generator("default", _new_token)
server.register_grant(CodeGrant, [OnlyS256()])
server.register_grant(DeviceGrant)
server.register_endpoint(DeviceAuthorization)
server.register_endpoint(Revocation)
