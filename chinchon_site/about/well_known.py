"""The files that crawlers and security researchers look for."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from chinchon_site.about.indexing import INDEXED, versions
from chinchon_site.about.pages import LINK_TO_TOPIC


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Games and profiles are not barred here: a crawler has to fetch one to see its noindex."""
    return _lines(
        "User-agent: *",
        "Disallow: /api/",
        "Disallow: /admin/",
        f"Sitemap: {settings.SITE_URL}{reverse('sitemap')}",
    )


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    topics = LINK_TO_TOPIC.findall(render_to_string("player/README.md"))
    paths = [reverse(name) for name in INDEXED if name != "help-topic"]
    paths += [reverse("help-topic", args=[topic]) for topic in topics]
    context = {"pages": [versions(path) for path in paths]}
    return render(request, "about/sitemap.xml", context, content_type="application/xml")


@require_safe
def security(request: HttpRequest) -> HttpResponse:
    """RFC 9116. It is written on each request, so it never passes its date of expiry."""
    email = settings.OPERATOR["email"]
    contact = f"mailto:{email}" if email else settings.SITE_URL + reverse("contact")
    return _lines(
        f"Contact: {contact}",
        f"Expires: {timezone.now() + timedelta(days=180):%Y-%m-%d}T00:00:00Z",
        "Preferred-Languages: es, en",
        f"Canonical: {settings.SITE_URL}{request.path}",
    )


def _lines(*lines: str) -> HttpResponse:
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain; charset=utf-8")
