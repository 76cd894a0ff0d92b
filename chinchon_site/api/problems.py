"""Every error of the API as an RFC 9457 problem document."""

from typing import Any

from django.http import Http404, JsonResponse
from django.utils.translation import gettext as _
from rest_framework import exceptions

from accounts.base.refusals import Invalid, NotAuthenticated, NotFound, Refused, invalid_fields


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
