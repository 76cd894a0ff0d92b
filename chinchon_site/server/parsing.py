"""Reads request bodies, refusing here what would otherwise fail deeper in."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

MAX_DEPTH = 16
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class GuardedJSONParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        raw = stream.read()
        try:
            # JSON's own detection takes a BOM, and the UTF-16 that PowerShell writes.
            body = json.loads(raw) if raw.strip() else {}
        except json.JSONDecodeError as error:
            place = {"line": error.lineno, "column": error.colno}
            message = _("The body is not valid JSON: see line %(line)d, column %(column)d.")
            raise ParseError(message % place) from None
        except UnicodeDecodeError:
            raise ParseError(_("The body is not valid UTF-8.")) from None
        except RecursionError:
            raise _too_deep() from None
        except ValueError:
            raise _bad_number() from None
        if not isinstance(body, dict):
            raise ParseError(_("The body must be a JSON object."))
        _check(body, depth=1)
        return body


def _check(value: object, depth: int) -> None:
    if isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise _too_deep()
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, depth + 1)
    elif isinstance(value, str) and UNSTORABLE.search(value):
        raise ParseError(_("The body holds a NUL or half of a surrogate pair."))
    elif isinstance(value, float) and not math.isfinite(value):
        raise _bad_number()


def _too_deep() -> ParseError:
    return ParseError(_("The body is nested more than %(depth)d deep.") % {"depth": MAX_DEPTH})


def _bad_number() -> ParseError:
    return ParseError(_("The body holds NaN, Infinity or a number that is too large."))


class AlwaysJSON(BaseContentNegotiation):
    """The API speaks only JSON, so `curl -d` needs no Content-Type and no Accept is refused."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
