from collections.abc import Callable
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from chinchon_site.core.refusals import Invalid, NotFound, Refused
from chinchon_site.server.errors import answer_refusal
from chinchon_site.server.parsing import UNSTORABLE

Handler = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# What a person may pass through between an app's link and the consent page.
SIGN_IN_STEPS = {
    "oauth-authorize",
    "account_login",
    "account_switch",
    "account_signup",
    "account_reset_password",
    "account_reset_password_from_key",
    "form-expired",
    "set_language",
    "set-theme",
}


def security_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # Most answers are one person's own, and some hold their cards.
        response.headers.setdefault("Cache-Control", "private, no-cache")
        if _is_signing_in_to_an_app(request):
            # One answer with the usual `same-origin`, even a redirect, cuts a popup off its app.
            response["Cross-Origin-Opener-Policy"] = "unsafe-none"
        return response

    return middleware


def _is_signing_in_to_an_app(request: HttpRequest) -> bool:
    if not (request.resolver_match and request.resolver_match.url_name in SIGN_IN_STEPS):
        return False
    # The consent page is in `next`, or in the `next` of the page to go back to.
    addresses = request.get_full_path() + request.headers.get("Referer", "")
    return reverse("oauth-authorize") in unquote(unquote(addresses))


def storable_text_only(get_response: Handler) -> Handler:
    """Refuses an address or form with text that no database takes. The parser does so for JSON."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if UNSTORABLE.search(request.path):
            return answer_refusal(request, NotFound())
        sources = [request.GET] if request.META.get("QUERY_STRING") else []
        if request.method == "POST" and not request.path.startswith("/api/"):
            sources.append(request.POST)
        faults = {
            UNSTORABLE.sub("?", name): [_("It holds a character that cannot be used.")]
            for source in sources
            for name, values in source.lists()
            if UNSTORABLE.search("".join([name, *values]))
        }
        return answer_refusal(request, Invalid(faults)) if faults else get_response(request)

    return middleware


class RefusalPages(MiddlewareMixin):
    """Shows a refusal that a page did not handle as an error page."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return answer_refusal(request, exception) if isinstance(exception, Refused) else None
