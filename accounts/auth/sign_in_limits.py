"""Caps the guesses at a password, in such a way that a stranger cannot lock its owner out.

Unknown addresses share one rate limit for each name. An address or browser that has signed in to
the account before is known, and outside that limit, until the password changes.
"""

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts.auth import rates
from accounts.models import User
from accounts.names import name_key
from chinchon_site.core.rates import client_address
from chinchon_site.core.refusals import Throttled

BROWSER_COOKIE = "known_browser"
# Changing it would invalidate the cookies already in people's browsers.
SALT = "accounts.guessing"
ADDRESS_KNOWN_SECONDS = 90 * 24 * 3600


def count_attempt(request: HttpRequest, login: str, user: User | None) -> None:
    """Counts by the text typed, so that a 429 does not link a name to an e-mail address."""
    address, name = client_address(request), name_key(login)
    rates.SIGN_IN.spend(address)
    rates.SIGN_IN_AS_ONE_NAME.spend((address, name))
    if user and cache.get(_address_key(request, user)):
        return
    # A cookie can be copied, so known browsers get a separate limit and not an exemption.
    known_browser = user is not None and _knows_browser(request, user)
    try:
        rates.SIGN_IN_FROM_NEW_ADDRESSES.spend((name, known_browser))
    except Throttled as refusal:
        detail = _(
            "There have been too many attempts to sign in with this name. Use a browser or a "
            "network that you have signed in from before, reset your password, or try in an hour."
        )
        raise Throttled(int(refusal.headers["Retry-After"]), detail) from None


def remember_address(request: HttpRequest, user: User) -> None:
    cache.set(_address_key(request, user), True, ADDRESS_KNOWN_SECONDS)


def remember_browser(request: HttpRequest, response: HttpResponseBase, user: User) -> None:
    """The cookie outlasts signing out, a change of address and an emptied cache."""
    if user.is_guest or _knows_browser(request, user):
        return
    remember_address(request, user)
    response.set_cookie(
        BROWSER_COOKIE,
        _signature(user, "browser"),
        settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _knows_browser(request: HttpRequest, user: User) -> bool:
    return constant_time_compare(
        request.COOKIES.get(BROWSER_COOKIE, ""), _signature(user, "browser")
    )


def _address_key(request: HttpRequest, user: User) -> str:
    return "known-address:" + _signature(user, f"address {client_address(request)}")


def _signature(user: User, place: str) -> str:
    return salted_hmac(SALT, f"{user.password} {place}", algorithm="sha256").hexdigest()
