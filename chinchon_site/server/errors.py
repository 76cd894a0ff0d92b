"""Answers an error: with a page for people, and under /api/ with an RFC 9457 problem document."""

import sys
from typing import Any

from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from rest_framework import exceptions

from chinchon_site.core.refusals import (
    Invalid,
    NotAuthenticated,
    NotFound,
    Refused,
    Unavailable,
    invalid_fields,
)


def answer_refusal(request: HttpRequest, refusal: Refused) -> HttpResponse:
    if request.path.startswith("/api/"):
        return refusal.as_problem()
    response = render(request, "site/error.html", {"refusal": refusal}, status=refusal.status)
    for name, value in refusal.headers.items():
        response[name] = value
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer_refusal(request, NotFound())


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer_refusal(request, Refused("forbidden"))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return answer_refusal(request, Refused("csrf_failed"))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _answer_without_session(request, Refused("invalid"))


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError):
        return _answer_without_session(request, Unavailable())
    return _answer_without_session(request, Refused("server_error"))


def _answer_without_session(request: HttpRequest, refusal: Refused) -> HttpResponse:
    """The database may be what failed, so this reads nothing of the visitor."""
    if request.path.startswith("/api/"):
        return refusal.as_problem()
    page = render_to_string("site/error.html", {"refusal": refusal})
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)


def handle_exception(exception: Exception, context: dict[str, Any]) -> JsonResponse | None:
    match exception:
        case Refused():
            refusal = exception
        case exceptions.ValidationError():
            refusal = invalid_fields(exception.detail)
        case exceptions.ParseError():
            refusal = Invalid({"body": [str(exception.detail)]})
        case exceptions.NotAuthenticated():
            refusal = NotAuthenticated()
        case Http404():
            refusal = NotFound()
        case exceptions.MethodNotAllowed():
            refusal = Refused("method_not_allowed")
        case exceptions.PermissionDenied():
            refusal = Refused("forbidden")
        case _:
            return None
    return refusal.as_problem()
