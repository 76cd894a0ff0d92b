"""Answers an error: with a page for people, and under /api/ with an RFC 9457 problem document."""

import sys
from typing import Any

from django.contrib import messages
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from rest_framework import exceptions

from chinchon_site.core.refusals import (
    Invalid,
    NotAuthenticated,
    NotFound,
    Refused,
    Unavailable,
    invalid_fields,
)

# Refusals after which the same form, corrected or sent later, may be accepted.
WORTH_ANOTHER_TRY = (400, 409, 422, 429, 503)


def answer_refusal(request: HttpRequest, refusal: Refused) -> HttpResponse:
    if request.path.startswith("/api/"):
        return refusal.as_problem()
    if refusal.status in WORTH_ANOTHER_TRY and (page := _page_of_the_form(request)):
        # site/refusals.js puts back what was typed.
        messages.error(request, refusal.in_words)
        return HttpResponseRedirect(page)
    response = render(request, "site/error.html", {"refusal": refusal}, status=refusal.status)
    for name, value in refusal.headers.items():
        response[name] = value
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer_refusal(request, NotFound())


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer_refusal(request, Refused("forbidden"))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Redirects if it can, because reloading the POST would send the same stale token again."""
    if page := _page_of_the_form(request):
        get_token(request)  # Sets a cookie, by which the next step knows that cookies work.
        return HttpResponseRedirect(reverse("form-expired", query={"next": page}))
    return _cannot_check_form(request)


@require_safe
def form_expired(request: HttpRequest) -> HttpResponse:
    page = _on_this_site(request, request.GET.get("next", "")) or reverse("home")
    if not request.COOKIES:
        return _cannot_check_form(request)
    text = _("This page had expired, so nothing was done. Check it and send it again.")
    messages.error(request, text)
    return HttpResponseRedirect(page)


def _cannot_check_form(request: HttpRequest) -> HttpResponse:
    text = _("The form was not accepted. Allow cookies for this site, and open its page again.")
    return answer_refusal(request, Refused("csrf_failed", text))


def _page_of_the_form(request: HttpRequest) -> str:
    """The address of our page that submitted this form. Empty for a call from a script."""
    is_form = request.method == "POST" and "text/html" in request.headers.get("Accept", "")
    return _on_this_site(request, request.headers.get("Referer", "")) if is_form else ""


def _on_this_site(request: HttpRequest, address: str) -> str:
    return address if url_has_allowed_host_and_scheme(address, request.get_host()) else ""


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
