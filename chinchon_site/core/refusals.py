"""How a service says no. The API turns these into problem documents, the site into pages."""

from collections.abc import Iterator, Mapping, Sequence
from http import HTTPStatus
from typing import Any

from django.http import JsonResponse
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from chinchon_site.core.error_codes import CODES


class Refused(Exception):
    """`code` is stable and for programs; `detail` is for a player, in their language."""

    def __init__(self, code: str, detail: StrOrPromise = "") -> None:
        super().__init__(code)
        self.status = CODES[code].status
        self.code = code
        self.detail = str(detail or CODES[code].detail)
        self.headers = {"WWW-Authenticate": "Bearer"} if self.status == 401 else {}

    @property
    def in_words(self) -> str:
        """The message for a page, without the names of the API's fields."""
        return self.detail

    def as_problem(self) -> JsonResponse:
        """An RFC 9457 problem document."""
        return JsonResponse(
            self._document(),
            status=self.status,
            headers=self.headers,
            content_type="application/problem+json",
            json_dumps_params={"ensure_ascii": False},
        )

    def _document(self) -> dict[str, Any]:
        return {
            "type": "about:blank",
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "code": self.code,
            "detail": self.detail,
        }


class Invalid(Refused):
    def __init__(self, errors: Mapping[str, Sequence[StrOrPromise]]) -> None:
        self.errors = {field: [str(text) for text in texts] for field, texts in errors.items()}
        detail = " ".join(
            " ".join(texts if field == "body" else [f"{field}:", *texts])
            for field, texts in self.errors.items()
        )
        super().__init__("invalid", detail)

    @property
    def in_words(self) -> str:
        return " ".join(text for texts in self.errors.values() for text in texts)

    def _document(self) -> dict[str, Any]:
        return super()._document() | {"errors": self.errors}


class NotAuthenticated(Refused):
    def __init__(self, detail: str = "") -> None:
        super().__init__("not_authenticated", detail)


class NotFound(Refused):
    def __init__(self) -> None:
        super().__init__("not_found")


class Throttled(Refused):
    def __init__(self, seconds: int, detail: str = "") -> None:
        wait = ngettext(
            "Too many requests. Try again in %(seconds)d second.",
            "Too many requests. Try again in %(seconds)d seconds.",
            seconds,
        )
        super().__init__("throttled", detail or wait % {"seconds": seconds})
        self.headers["Retry-After"] = str(seconds)


def invalid_fields(detail: Any) -> Invalid:
    """Builds the refusal from a serializer's errors."""
    fields = detail if isinstance(detail, dict) else {"body": detail}
    return Invalid(
        {
            "body" if name == "non_field_errors" else name: list(_messages(errors))
            for name, errors in fields.items()
        }
    )


def _messages(errors: Any) -> Iterator[str]:
    """Flattens the errors of nested fields, so that each field has a plain list of messages."""
    if isinstance(errors, dict):
        for key, inner in errors.items():
            named = isinstance(key, str) and key != "non_field_errors"
            yield from (f"{key}: {text}" if named else text for text in _messages(inner))
    elif isinstance(errors, list):
        for inner in errors:
            yield from _messages(inner)
    else:
        yield str(errors)


class Unavailable(Refused):
    """The database is away or the server is swamped: the same request may soon succeed."""

    def __init__(self, detail: str = "") -> None:
        super().__init__("unavailable", detail)
        self.headers["Retry-After"] = "2"
