"""Tags for the pages that have an address in each language: `{% load about %}`."""

from typing import Any

from django import template
from django.conf import settings
from django.http import HttpRequest

from chinchon_site.about import indexing

register = template.Library()
register.simple_tag(indexing.in_same_language)
register.filter(indexing.language_in_address)
register.filter(indexing.without_language)


@register.inclusion_tag("about/search_engines.html")
def for_search_engines(request: HttpRequest | None) -> dict[str, Any]:
    if not (request and indexing.is_indexed(request)):
        return {}
    plain_path = indexing.without_language(request).partition("?")[0]
    return {
        "canonical": settings.SITE_URL + request.path,
        "versions": indexing.versions(plain_path),
    }


@register.simple_tag
def minimum_age() -> int:
    return settings.MINIMUM_AGE
