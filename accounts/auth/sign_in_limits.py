"""Caps the guesses at a password, in such a way that a stranger cannot lock its owner out.

Strangers share one allowance for each name. An address or a browser from which the account has
been signed in to is no stranger, until the password changes.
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
# The cookies in people's browsers were made with it.
SALT = "accounts.guessing"
ADDRESS_KNOWN_SECONDS = 90 * 24 * 3600


def count_attempt(request: HttpRequest, login: str, user: User | None) -> None:
    """Counts by what was typed, so that no answer tells whose name or e-mail address that is."""
    address, name = client_address(request), name_key(login)
    rates.SIGN_IN.spend(address)
    rates.SIGN_IN_AS_ONE_NAME.spend((address, name))
    if user and cache.get(_address_key(request, user)):
        return
    # A cookie can be copied to any number of addresses, so it gets an allowance and no exemption.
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
        _mark(user, "browser"),
        settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _knows_browser(request: HttpRequest, user: User) -> bool:
    return constant_time_compare(request.COOKIES.get(BROWSER_COOKIE, ""), _mark(user, "browser"))


def _address_key(request: HttpRequest, user: User) -> str:
    return "known-address:" + _mark(user, f"address {client_address(request)}")


def _mark(user: User, place: str) -> str:
    return salted_hmac(SALT, f"{user.password} {place}", algorithm="sha256").hexdigest()
