"""Answers an error: with a page for people, and under /api/ with an RFC 9457 problem document."""

import sys
from typing import Any

from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from rest_framework import exceptions

from chinchon_site.core.refusals import (
    CsrfFailed,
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
    return answer_refusal(request, Refused(403, "forbidden", _("You are not allowed to do that.")))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return answer_refusal(request, CsrfFailed())


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _answer_without_session(
        request, Refused(400, "invalid", _("The request could not be understood."))
    )


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError):
        return _answer_without_session(request, Unavailable())
    detail = _("Something failed on our side. Try again in a moment.")
    return _answer_without_session(request, Refused(500, "server_error", detail))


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
            detail = _("This address does not take that method.")
            refusal = Refused(405, "method_not_allowed", detail)
        case exceptions.APIException():
            refusal = Refused(exception.status_code, exception.default_code, str(exception.detail))
        case _:
            return None
    return refusal.as_problem()
