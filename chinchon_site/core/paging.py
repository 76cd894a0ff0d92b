"""Lists paged by cursor: a page costs the same wherever it lies, and new rows shift nothing."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from django.core import signing
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, inline_serializer
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from chinchon_site.core.refusals import Invalid

Row = TypeVar("Row", bound=Model)
Item = TypeVar("Item")

PAGE_SIZE = 50
NEWEST_FIRST: Sequence[str] = ("-created_at", "-id")
CURSOR = OpenApiParameter("cursor", str, description="Comes in `next`.")


@dataclass(frozen=True)
class Page(Generic[Row]):
    rows: list[Row]
    next: str | None

    def response(self, present: Callable[[Row], Any]) -> Response:
        return Response({"results": [present(row) for row in self.rows], "next": self.next})


def paginate(
    request: HttpRequest, rows: QuerySet[Row], order: Sequence[str], size: int = PAGE_SIZE
) -> Page[Row]:
    """`order` names fields or annotations that are never null, the last of them unique."""
    signer = signing.Signer(salt=f"cursor {rows.model.__name__} {order}")
    if cursor := request.GET.get("cursor"):
        rows = rows.filter(_following(order, _position(signer, cursor)))
    found = list(rows.order_by(*order)[: size + 1])
    if len(found) <= size:
        return Page(found, None)
    position = [str(getattr(found[size - 1], field.lstrip("-"))) for field in order]
    here = request.build_absolute_uri()
    return Page(found[:size], replace_query_param(here, "cursor", signer.sign_object(position)))


def paginate_list(request: HttpRequest, rows: Sequence[Item]) -> tuple[Sequence[Item], str | None]:
    """A page and the next one's address, for rows that were put in order outside the database."""
    signer, cursor = signing.Signer(salt="cursor of a list"), request.GET.get("cursor")
    start = _position(signer, cursor) if cursor else 0
    end, here = start + PAGE_SIZE, request.build_absolute_uri()
    following = replace_query_param(here, "cursor", signer.sign_object(end))
    return rows[start:end], following if end < len(rows) else None


def _position(signer: signing.Signer, cursor: str) -> Any:
    try:
        return signer.unsign_object(cursor)
    except signing.BadSignature:
        raise Invalid({"cursor": [_("Use the address in `next` as it is.")]}) from None


def _following(order: Sequence[str], position: Sequence[str]) -> Q:
    name, past = order[0].lstrip("-"), "lt" if order[0].startswith("-") else "gt"
    beyond = Q(**{f"{name}__{past}": position[0]})
    if len(order) == 1:
        return beyond
    # The first term lets the database start in the middle of an index.
    return Q(**{f"{name}__{past}e": position[0]}) & (beyond | _following(order[1:], position[1:]))


@cache
def list_of(serializer: type[serializers.Serializer[Any]]) -> serializers.Serializer[Any]:
    """The schema of a page of `serializer`'s rows."""
    fields: dict[str, Any] = {
        "results": serializer(many=True),
        "next": serializers.URLField(allow_null=True),
    }
    return inline_serializer(serializer.__name__.removesuffix("Serializer") + "List", fields)


LOG_PAGE = 500
LAST_NUMBER = 2**31 - 1
AFTER = OpenApiParameter("after", int, description="Only what follows this number.")


def read_after(query: Mapping[str, Any]) -> int:
    text = str(query.get("after", "")).strip() or "0"
    if not (text.isascii() and text.isdigit()):
        raise Invalid({"after": [_("Give a whole number, 0 or more.")]})
    return min(int(text.lstrip("0")[:11] or 0), LAST_NUMBER)


POSITIONS_AT_ONCE = 10_000


def in_batches(
    rows: QuerySet[Any, Any], order: Sequence[str] = ("pk",), size: int = 200
) -> Iterator[list[Any]]:
    """All the rows, with no cursor held open in between. `order` is as for `paginate`."""
    rest = ordered = rows.order_by(*order)
    names = [field.lstrip("-") for field in order]
    # Without an index for `order`, each reading of positions sorts all the rows that are left.
    while positions := list(rest.values_list(*names)[:POSITIONS_AT_ONCE]):
        for start in range(0, len(positions), size):
            keys = [position[-1] for position in positions[start : start + size]]
            yield list(ordered.filter(**{f"{names[-1]}__in": keys}))
        rest = ordered.filter(_following(order, positions[-1]))


def each_row(rows: QuerySet[Any, Any], order: Sequence[str] = ("pk",)) -> Iterator[Any]:
    for batch in in_batches(rows, order):
        yield from batch
