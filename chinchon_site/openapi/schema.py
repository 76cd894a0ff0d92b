"""Teaches the OpenAPI generator our routes: their names, scopes, rates and refusals."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from rest_framework.permissions import SAFE_METHODS

from accounts.api.base import Route
from chinchon_site.openapi import streams
from chinchon_site.openapi.naming import name_changes, share_types
from chinchon_site.openapi.operations import OPERATIONS, TAGS, Json, Problem, problem_responses

PREFIX = "/api/v1/"
INTRODUCTION = """\
Everything that the Chinchón site can do. Get a token from `POST /api/v1/accounts/` and send it as
`Authorization: Bearer TOKEN`. Public games, rankings and profiles need none.

- A **card** is its number and its suit's initial (oros, copas, espadas, bastos), as in
  `12b`. The jokers are `j1` and `j2`.
- A **list** is `{"results": [...], "next": URL or null}`. Times are RFC 3339, in UTC.
- An **error** is a problem document with a stable `code`. Besides those listed, any call can get
  400 `invalid`, 408 `upload_timeout`, 413 or 431 `too_large`, 500 `server_error` or
  503 `unavailable`.
- Fields and message types may be added, so ignore those that you do not know.
"""


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "accounts.auth.authentication.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        scopes = "A token has any of the scopes `read`, `play` and `manage`."
        return {"type": "http", "scheme": "bearer", "description": scopes}


class CookieScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "accounts.auth.authentication.CookieAuthentication"


class RouteSchema(AutoSchema):
    """Takes the summary from a docstring's first sentence, and error codes from operations.toml."""

    view: Any

    def get_operation(self, *arguments: Any, **options: Any) -> Json | None:
        operation = super().get_operation(*arguments, **options)
        if operation is None:
            return None
        self.resolve_serializer(Problem, "response")
        codes = [*self.usual_codes(operation)]
        if entry := OPERATIONS.get(self._call):
            operation["tags"] = [entry.tag]
            codes += entry.codes
        summary, *rest = re.split(r"(?<=\.)\s+", operation.get("description", ""), maxsplit=1)
        operation["summary"] = summary.removesuffix(".").replace("`", "")
        operation["description"] = "\n\n".join([*rest, *self._conditions()]) or summary
        for status, response in operation["responses"].items():
            response["description"] = response["description"] or SUCCESS.get(status, "Done.")
        operation["responses"] |= problem_responses(codes)
        return operation

    def get_operation_id(self) -> str:
        entry = OPERATIONS.get(self._call)
        return entry.id if entry else re.sub(r"\W+", "_", self._call.lower()).strip("_")

    def get_serializer_name(self, serializer: Any, direction: Any) -> str:
        """`MoveBody` is known as `MoveRequest`."""
        return super().get_serializer_name(serializer, direction).removesuffix("Body")

    def usual_codes(self, operation: Json) -> Iterator[str]:
        places = {parameter["in"] for parameter in operation.get("parameters", ())}
        if "requestBody" in operation:
            yield from ("too_large", "invalid")
        if "query" in places:
            yield "invalid"
        if "path" in places:
            yield "not_found"
        if self.method in self.view.rates:
            yield "throttled"
        if self.view.authentication_classes:
            yield from ("not_authenticated", "insufficient_scope")
            if self.method not in SAFE_METHODS:
                yield "csrf_failed"

    @property
    def _call(self) -> str:
        return f"{self.method} {self.path.removeprefix(PREFIX)}"

    def _conditions(self) -> Iterator[str]:
        if self.view.authentication_classes:
            scope = self.view.read_scope if self.method in SAFE_METHODS else self.view.scope
            yield f"A token needs the scope `{scope}`."
        if rate := self.view.rates.get(self.method):
            yield f"At most {rate.count} calls in {rate.seconds} seconds."


SUCCESS = {"201": "Created.", "202": "Accepted, and under way."}


class Generator(SchemaGenerator):
    """Adds what no view describes: sockets, webhooks and examples."""

    def parse(self, input_request: Any, public: bool) -> Json:
        paths: Json = super().parse(input_request, public)  # type: ignore[no-untyped-call]
        describer = RouteSchema()
        describer.registry, describer.view = self.registry, Route(request=None)
        return paths | streams.socket_paths(describer)

    def get_schema(self, request: Any = None, public: bool = False) -> Json:
        schema: Json = super().get_schema(request, public)  # type: ignore[no-untyped-call]
        schema["info"]["description"] = INTRODUCTION
        schema["tags"] = [{"name": name, "description": text} for name, text in TAGS.items()]
        examples = json.loads(Path(__file__).with_name("examples.json").read_text("utf-8"))
        schema["webhooks"] = streams.webhooks(examples["Notification"][0])
        for component, samples in examples.items():
            schema["components"]["schemas"][component]["examples"] = samples
        # The trip through JSON also copies dictionaries that fields share, before they are edited.
        schema = json.loads(name_changes(json.dumps(schema)))
        share_types(schema)
        return schema
