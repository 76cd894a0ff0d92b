"""Everything that the site holds about a person. Each feature adds its part in its `export.py`."""

from collections.abc import Callable, Iterator
from typing import Any

from django.db.models import F
from django.http import StreamingHttpResponse
from django.utils import timezone

from accounts.addresses import as_written
from accounts.auth import rates
from accounts.models import User
from accounts.services import comfort
from accounts.services.selectors import pending_address, verified_address
from chinchon_site.core import downloads, features
from chinchon_site.core.paging import each_row

Section = Callable[[User], Any]

TARGET_NAME = F("target__username")

_sections: dict[str, Section] = {}


def section(name: str) -> Callable[[Section], Section]:
    """Registers a function whose JSON-ready answer is exported under `name`.

    Whatever can grow must be an iterator, so that it is streamed.
    """

    def register(function: Section) -> Section:
        _sections[name] = function
        return function

    return register


def download(user: User) -> StreamingHttpResponse:
    rates.EXPORTS.spend_by(user)
    features.load("export")
    name = f"chinchon-{timezone.localdate()}.json"
    with timezone.override("UTC"):
        parts = downloads.json_parts({key: read(user) for key, read in _sections.items()})
        response = downloads.download(name, "application/json", parts)
    response["Cache-Control"] = "no-store"
    return response


@section("account")
def account_details(user: User) -> dict[str, Any]:
    verified, pending = verified_address(user), pending_address(user)
    return {
        "username": user.username,
        "display_name": user.nickname,
        "avatar": user.avatar,
        "listed": user.listed,
        "email": verified and as_written(verified),
        "pending_email": pending and as_written(pending),
        "language": user.language,
        "time_zone": user.time_zone,
        "is_guest": user.is_guest,
        "is_program": user.is_program,
        "joined_at": user.date_joined,
        "last_sign_in_at": user.last_login,
        "last_seen_at": user.last_seen_at,
    }


section("comfort")(comfort.read)


@section("tokens")
def _tokens(user: User) -> Iterator[Any]:
    return each_row(user.tokens.values("name", "scopes", "created_at", "last_used_at"))


@section("following")
def _following(user: User) -> Iterator[Any]:
    return each_row(user.follows_made.values("created_at", username=TARGET_NAME))


@section("blocked")
def _blocked(user: User) -> Iterator[Any]:
    return each_row(user.blocks_made.values("created_at", username=TARGET_NAME))


@section("reports")
def _reports(user: User) -> Iterator[Any]:
    said = ("reason", "comment", "game", "quote", "created_at")
    return each_row(user.reports_made.values(*said, username=TARGET_NAME))
