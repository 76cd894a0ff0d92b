"""Reads operations.toml, and describes its refusals for the OpenAPI schema."""

import tomllib
from collections.abc import Collection
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple

from rest_framework import serializers

from chinchon_site.core.error_codes import CODES
from chinchon_site.core.serializers import Serializer

Json = dict[str, Any]


class Operation(NamedTuple):
    tag: str
    id: str
    codes: list[str]


_catalogue = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
TAGS: dict[str, str] = _catalogue["tags"]
OPERATIONS = {
    call: Operation(tag, words.split()[0], words.split()[1:])
    for tag, calls in _catalogue["operations"].items()
    for call, words in calls.items()
}
RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}


class Problem(Serializer):
    """An RFC 9457 problem document. A refused request has changed nothing."""

    type = serializers.CharField()
    title = serializers.CharField()
    status = serializers.IntegerField()
    code = serializers.ChoiceField(list(CODES), help_text="Stable, and meant for programs.")
    detail = serializers.CharField(help_text="For a player, in the language of `Accept-Language`.")
    errors = serializers.DictField(  # type: ignore[assignment]
        child=serializers.ListField(child=serializers.CharField()),
        required=False,
        help_text="With `invalid`: the faults of each field, or of the `body` as a whole.",
    )


def reference(component: str) -> Json:
    return {"$ref": f"#/components/schemas/{component}"}


def problem_responses(codes: Collection[str]) -> Json:
    """One response for each status, which lists its codes in `x-codes`. All are a `Problem`."""
    by_status: dict[int, list[str]] = {}
    for code in sorted(set(codes), key=list(CODES).index):
        by_status.setdefault(CODES[code].status, []).append(code)
    listed = {str(status): _response(status, by_status[status]) for status in sorted(by_status)}
    other = {"description": "Any other error.", "content": _problem()}
    return listed | {"default": other}


def _problem(**more: Any) -> Json:
    return {"application/problem+json": {"schema": reference("Problem"), **more}}


def _response(status: int, codes: list[str]) -> Json:
    example = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": codes[0],
        "detail": _meaning(codes[0]),
    }
    return {
        "description": "\n".join(f"- `{code}`: {_meaning(code)}" for code in codes),
        "content": _problem(example=example),
        "x-codes": codes,
        **({"headers": {"Retry-After": RETRY_AFTER}} if status == 429 else {}),
    }


def _meaning(code: str) -> str:
    return CODES[code].note or str(CODES[code].detail)
