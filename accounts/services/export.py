"""Everything that the site holds about a person. Each feature adds its part in its `export.py`."""

from collections.abc import Callable
from typing import Any

from django.db.models import F
from django.http import JsonResponse
from django.utils import timezone

from accounts.addresses import as_written
from accounts.auth import rates
from accounts.models import User
from accounts.services.selectors import pending_address, verified_address
from chinchon_site.core import features

Section = Callable[[User], Any]

TARGET_NAME = F("target__username")

_sections: dict[str, Section] = {}


def section(name: str) -> Callable[[Section], Section]:
    """Registers a function whose JSON-ready answer is exported under `name`."""

    def register(function: Section) -> Section:
        _sections[name] = function
        return function

    return register


def download(user: User) -> JsonResponse:
    rates.EXPORTS.spend(user.pk)
    headers = {
        "Content-Disposition": f'attachment; filename="chinchon-{timezone.localdate()}.json"',
        "Cache-Control": "no-store",
    }
    layout = {"ensure_ascii": False, "indent": 1}
    features.load("export")
    with timezone.override("UTC"):
        everything = {name: read(user) for name, read in _sections.items()}
    return JsonResponse(everything, headers=headers, json_dumps_params=layout)


@section("account")
def account_details(user: User) -> dict[str, Any]:
    verified, pending = verified_address(user), pending_address(user)
    return {
        "username": user.username,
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


@section("tokens")
def _tokens(user: User) -> list[Any]:
    return list(user.tokens.order_by("pk").values("name", "scopes", "created_at", "last_used_at"))


@section("following")
def _following(user: User) -> list[Any]:
    return list(user.follows_made.order_by("pk").values("created_at", username=TARGET_NAME))


@section("blocked")
def _blocked(user: User) -> list[Any]:
    return list(user.blocks_made.order_by("pk").values("created_at", username=TARGET_NAME))


@section("reports")
def _reports(user: User) -> list[Any]:
    said = ("reason", "comment", "game", "quote", "created_at")
    return list(user.reports_made.order_by("pk").values(*said, username=TARGET_NAME))
