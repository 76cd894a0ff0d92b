"""Every error of the API as an RFC 9457 problem document."""

from http import HTTPStatus
from typing import Any

from django.http import Http404, JsonResponse
from django.utils.translation import gettext as _
from rest_framework import exceptions

from accounts.base.refusals import Invalid, NotAuthenticated, NotFound, Refused, invalid_fields


def problem_response(refusal: Refused) -> JsonResponse:
    document: dict[str, Any] = {
        "type": "about:blank",
        "title": HTTPStatus(refusal.status).phrase,
        "status": refusal.status,
        "code": refusal.code,
        "detail": refusal.detail,
    }
    if isinstance(refusal, Invalid):
        document["errors"] = refusal.errors
    return JsonResponse(
        document,
        status=refusal.status,
        headers=refusal.headers,
        content_type="application/problem+json",
        json_dumps_params={"ensure_ascii": False},
    )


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
    return problem_response(refusal)
