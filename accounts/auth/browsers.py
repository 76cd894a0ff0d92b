"""A random mark for each browser that someone signs in to. It outlasts signing out."""

import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import salted_hmac

COOKIE = "browser"


def browser_key(request: HttpRequest) -> str:
    """A keyed hash of the mark, which is all that may be stored. Empty if there is no mark."""
    mark = request.COOKIES.get(COOKIE)
    return salted_hmac("browser", mark, algorithm="sha256").hexdigest()[:32] if mark else ""


def ensure_mark(request: HttpRequest) -> None:
    """Lets this request use the mark that its answer is going to set."""
    request.COOKIES.setdefault(COOKIE, secrets.token_urlsafe(16))


def set_mark(request: HttpRequest, response: HttpResponseBase) -> None:
    ensure_mark(request)
    response.set_cookie(
        COOKIE,
        request.COOKIES[COOKIE],
        settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
