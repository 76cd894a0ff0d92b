from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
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


def security_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # Most answers are one person's own, and some hold their cards.
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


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
