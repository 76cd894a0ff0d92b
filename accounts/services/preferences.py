"""A person's display name, language and time zone, and whether they are a program."""

import zoneinfo
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import clean_nickname, search_key
from accounts.screening.check import Screen
from chinchon_site.core.refusals import Invalid
from chinchon_site.core.transactions import write_transaction

# static/accounts/time-zone.js sets it.
TIME_ZONE_COOKIE = "time_zone"
DEFAULT_TIME_ZONE = "Europe/Madrid"


@cache
def time_zones() -> dict[str, str]:
    """Each zone's name, by its lower case."""
    names = zoneinfo.available_timezones() - {"localtime", "Factory"}
    return {name.lower(): name for name in sorted(names)}


def zone_named(typed: str) -> str:
    """Takes " america/bogotá" for America/Bogota."""
    if zone := time_zones().get(search_key(typed).replace(" ", "_")):
        return zone
    raise ValidationError(_("Name a time zone, such as Europe/Madrid."))


def nickname_from(typed: str) -> str:
    try:
        nickname = clean_nickname(typed)
    except ValidationError as error:
        raise Invalid({"nickname": error.messages}) from None
    Screen(names=True).require("nickname", nickname)
    return nickname


def check_nickname(user: User, nickname: str, field: str = "nickname") -> None:
    """Screens a new nickname. Their current one stays allowed, even if the lists have changed."""
    if nickname != user.nickname:
        Screen(user, names=True).require(field, nickname)


def browser_time_zone(request: HttpRequest) -> str:
    return time_zones().get(request.COOKIES.get(TIME_ZONE_COOKIE, "").lower(), DEFAULT_TIME_ZONE)


def local_time(request: HttpRequest, user: User | None) -> AbstractContextManager[None]:
    """The account's time zone, or without an account the browser's."""
    return timezone.override(user.time_zone if user else browser_time_zone(request))


def guessed_from(request: HttpRequest) -> dict[str, Any]:
    return {
        "language": translation.get_language_from_request(request),
        "time_zone": browser_time_zone(request),
    }


def update(user: User, **preferences: Any) -> None:
    check_nickname(user, preferences.get("nickname", ""))
    with write_transaction():
        if current := User.objects.locking().filter(pk=user.pk, closed_at=None).first():
            vars(current).update(preferences)
            current.save(update_fields=preferences)
    vars(user).update(preferences)


def keep_language(response: HttpResponseBase, language: str) -> None:
    """Has this browser show the site in that language from now on."""
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME, language, settings.LANGUAGE_COOKIE_AGE, samesite="Lax"
    )
