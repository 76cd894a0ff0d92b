"""Which pages search engines may list, and the address that those have in each language.

`/rules/` follows the browser's language, and `/en/rules/` is always in English. The second is the
same pattern in the namespace `en`, so it has the same view and name.
"""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, include, path, reverse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

# By name. Every other page is noindex, so that a new one cannot expose a player by oversight.
INDEXED = ("home", "rules", "scorepad", "help", "help-topic", "privacy", "terms", "contact")


def in_each_language(patterns: list[Any]) -> list[URLResolver]:
    indexed = [one for one in patterns if isinstance(one, URLPattern) and one.name in INDEXED]
    return [path(f"{code}/", include((indexed, code))) for code, _name in settings.LANGUAGES]


def language_in_address(request: HttpRequest) -> str:
    namespace = request.resolver_match.namespace if request.resolver_match else ""
    return namespace if namespace in dict(settings.LANGUAGES) else ""


def in_same_language(request: HttpRequest, name: str, *arguments: str) -> str:
    """The address of an indexed page, with the language in it if this page's address has one."""
    language = language_in_address(request)
    return reverse(f"{language}:{name}" if language else name, args=arguments)


def without_language(request: HttpRequest) -> str:
    language = language_in_address(request)
    return request.get_full_path().removeprefix(language and f"/{language}")


def versions(plain_path: str) -> dict[str, str]:
    """A page's full addresses, by their `hreflang`."""
    own = {code: f"{settings.SITE_URL}/{code}{plain_path}" for code, _name in settings.LANGUAGES}
    return own | {"x-default": settings.SITE_URL + plain_path}


def is_indexed(request: HttpRequest) -> bool:
    match = request.resolver_match
    return match is not None and match.url_name in INDEXED and "invite" not in request.GET


class Indexing(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> None:
        if language := language_in_address(request):
            translation.activate(language)
            request.LANGUAGE_CODE = language

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # A header covers what has no <head> too, such as records and calendar files.
        if not is_indexed(request):
            response["X-Robots-Tag"] = "noindex"
        return response
