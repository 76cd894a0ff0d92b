"""Who is calling: by token or by the site's cookie, over HTTP and on sockets."""

from collections.abc import Collection
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.http import HttpRequest, parse_cookie
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from accounts.auth import tokens
from accounts.models import Scope, Token, User
from chinchon_site.core import pubsub
from chinchon_site.core.refusals import NotAuthenticated, Refused
from chinchon_site.core.text import digest

# What `request.auth` is for a caller with the site's cookie.
SITE_COOKIE = object()
# A browser cannot set a socket's headers, so it sends its token as a subprotocol: it offers
# "chinchon" and "bearer.TOKEN", and the server accepts "chinchon".
SUBPROTOCOL = "chinchon"
TOKEN_SUBPROTOCOL = "bearer."


class BearerAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        token = _bearer_token(request.META.get("HTTP_AUTHORIZATION", ""))
        if token is None:
            return None
        tokens.note_use(token)
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class CookieAuthentication(authentication.SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, object] | None:
        found = super().authenticate(request)
        return found and (found[0], SITE_COOKIE)

    def enforce_csrf(self, request: Request) -> None:
        try:
            # Django's own request, because DRF's would parse the body and report its errors first.
            request._request.body  # noqa: B018
            super().enforce_csrf(request._request)  # type: ignore[arg-type]
        except exceptions.PermissionDenied:
            raise Refused("csrf_failed") from None


def has_scope(credential: object, scope: str) -> bool:
    """The site's cookie has every scope, a token its own, and any other credential none."""
    granted = credential.scopes if isinstance(credential, Token) else ()
    return credential is SITE_COOKIE or scope in granted


def require_scope(credential: object, scope: str) -> None:
    if not has_scope(credential, scope):
        detail = _("This token lacks the scope “%(scope)s”.") % {"scope": scope}
        raise Refused("insufficient_scope", detail)


def socket_caller(scope: dict[str, Any]) -> User | None:
    """A cookie counts only from the site's own origin: any page can open a socket with it."""
    headers = _headers(scope)
    if token := _bearer_token(headers.get("authorization", "")):
        require_scope(token, Scope.READ)
        return token.user
    session_key = _session_key(headers)
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    own_origins = [f"{scheme}://{headers.get('host')}", *settings.CSRF_TRUSTED_ORIGINS]
    if not session_key or headers.get("origin") not in own_origins:
        return None
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = auth.get_user(request)
    return user if isinstance(user, User) else None


def socket_has_scope(scope: dict[str, Any], needed: str) -> bool:
    """For a socket whose caller is known. The site's cookie has every scope."""
    token = _bearer_token(_headers(scope).get("authorization", ""))
    return token is None or needed in token.scopes


def socket_credential(scope: dict[str, Any]) -> str:
    """The digest of the socket's token, or else its session key."""
    headers = _headers(scope)
    scheme, _space, secret = headers.get("authorization", "").strip().partition(" ")
    return digest(secret.strip()) if scheme.lower() == "bearer" else _session_key(headers)


def valid_credentials(credentials: Collection[str]) -> set[str]:
    sessions = Session.objects.filter(pk__in=credentials, expire_date__gt=timezone.now())
    digests = Token.objects.filter(digest__in=credentials).values_list("digest", flat=True)
    return {*digests, *sessions.values_list("pk", flat=True)}


def access_topic(user_id: int) -> str:
    return f"access.{user_id}"


def recheck_sockets(user_id: int) -> None:
    """Has this person's open sockets check their token or session, and close if it is gone."""
    pubsub.publish(access_topic(user_id), {"type": "access"})


def _headers(scope: dict[str, Any]) -> dict[str, str]:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    for offered in scope.get("subprotocols", ()):
        if offered.startswith(TOKEN_SUBPROTOCOL):
            headers["authorization"] = f"Bearer {offered.removeprefix(TOKEN_SUBPROTOCOL)}"
    return headers


def _session_key(headers: dict[str, str]) -> str:
    return parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")


def _bearer_token(header: str) -> Token | None:
    scheme, _space, secret = header.strip().partition(" ")
    # Basic credentials belong to a proxy in front of the site.
    if scheme.lower() in ("", "basic"):
        return None
    if scheme.lower() != "bearer":
        raise NotAuthenticated(_("Send the token as “Authorization: Bearer TOKEN”."))
    if token := tokens.find(secret.strip()):
        return token
    raise NotAuthenticated(_("This token is wrong or has been revoked."))


def signed_in(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None
