from django.conf import settings
from django.http import HttpRequest, HttpResponse

from chinchon_site.core.compression import compressed
from chinchon_site.server.middleware import Handler


def public_pages(get_response: Handler) -> Handler:
    """Compresses the pages that are the same for anybody who knows their address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_page = response.get("Content-Type", "").startswith("text/html")
        if not is_page or request.method != "GET" or response.status_code != 200:
            return response
        is_personal = {settings.SESSION_COOKIE_NAME, "messages"} & request.COOKIES.keys()
        return response if is_personal else compressed(request, response)

    return middleware
