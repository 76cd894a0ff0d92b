"""Lets pages of any other site call the API with a token.

Credentials are never allowed, so a browser shows them no answer to a call made with our cookie.
"""

from django.http import HttpRequest, HttpResponse

from chinchon_site.server.middleware import Handler

ANSWER_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Retry-After, Content-Disposition",
}
PREFLIGHT_HEADERS = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key, Accept-Language",
    "Access-Control-Max-Age": "86400",
}


def open_to_other_sites(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/api/"):
            return get_response(request)
        if request.method == "OPTIONS" and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in request.META:
            return HttpResponse(status=204, headers=ANSWER_HEADERS | PREFLIGHT_HEADERS)
        response = get_response(request)
        for name, value in ANSWER_HEADERS.items():
            response[name] = value
        return response

    return middleware
