"""The pieces that every route of the API is made of."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.authentication import require_scope
from accounts.base.refusals import Invalid, NotAuthenticated, invalid_fields
from accounts.base.throttle import Rate, client_address
from accounts.models import Scope, User

LOG_PAGE = 500
LAST_NUMBER = 2**31 - 1
AFTER = OpenApiParameter("after", int, description="Only what follows this number.")


class Shape(serializers.Serializer[Any]):
    """A body, query or answer. Services do the saving, so a serializer only describes.

    One instance checks every request, so its fields and methods must keep no state.
    """


class Route(APIView):
    """Refuses in the API's order: 429, 401, scope, then the handler's checks, top to bottom."""

    rates: Mapping[str, Rate] = {}
    # What a token needs for a method that changes something, and for one that does not.
    scope: str = Scope.PLAY
    read_scope: str = Scope.READ

    def perform_authentication(self, request: Request) -> None:
        try:
            super().perform_authentication(request)
        except NotAuthenticated:  # A wrong token counts as none.
            if rate := self.rates.get(request.method or ""):
                rate.spend(client_address(request))
            raise

    def check_permissions(self, request: Request) -> None:
        if rate := self.rates.get(request.method or ""):
            rate.spend_for(request)
        super().check_permissions(request)
        require_scope(
            request.auth, self.read_scope if request.method in SAFE_METHODS else self.scope
        )

    @property
    def caller(self) -> User | None:
        return signed_in(self.request)

    @property
    def user(self) -> User:
        if self.caller is None:
            raise NotAuthenticated
        return self.caller

    def body(self, shape: type[Shape], *, partial: bool = False) -> dict[str, Any]:
        return _validated(shape, dict(self.request.data), partial)

    def query(self, shape: type[Shape]) -> dict[str, Any]:
        return read_query(shape, self.request.query_params)

    def log_page(self, entries: list[dict[str, Any]]) -> Response:
        """Answers with up to LOG_PAGE numbered entries; `after` is the cursor."""
        following = None
        if len(entries) >= LOG_PAGE:
            here = self.request.build_absolute_uri()
            following = replace_query_param(here, "after", entries[-1]["number"])
        return Response({"results": entries, "next": following})


def signed_in(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


def read_query(shape: type[Shape], query: Mapping[str, Any]) -> dict[str, Any]:
    """For routes and pages alike. A form sends the fields left empty too, so those are dropped."""
    return _validated(shape, {name: value for name, value in query.items() if value != ""})


def read_after(query: Mapping[str, Any]) -> int:
    text = str(query.get("after", "")).strip() or "0"
    if not (text.isascii() and text.isdigit()):
        raise Invalid({"after": [_("Give a whole number, 0 or more.")]})
    return min(int(text.lstrip("0")[:11] or 0), LAST_NUMBER)


def _validated(shape: type[Shape], data: dict[str, Any], partial: bool = False) -> dict[str, Any]:
    with suppress(serializers.ValidationError):
        return dict(_shared(shape, partial).run_validation(data))
    # A field keeps its messages in the language in which it first gave them.
    fresh = shape(data=data, partial=partial)
    if not fresh.is_valid():
        raise invalid_fields(fresh.errors)
    return dict(fresh.validated_data)


@cache
def _shared(shape: type[Shape], partial: bool) -> Shape:
    """DRF takes longer to build a serializer's fields than to run them."""
    return shape(partial=partial)
