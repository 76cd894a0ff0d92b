"""Pages that belong to no app."""

import hashlib
import json
from functools import cache

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import conditional_page, require_POST
from django.views.i18n import JavaScriptCatalog

from chinchon_site.core.compression import compressed
from games.play.event_wording import SENTENCES


def mail_context(request: HttpRequest) -> dict[str, bool]:
    return {"sends_mail": settings.SENDS_MAIL}


@require_POST
def set_theme(request: HttpRequest) -> HttpResponse:
    """The choice is a cookie, so that a page arrives already in its colours."""
    back = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(back, request.get_host(), request.is_secure())
    response = redirect(back if is_ours and "://" in back else "home")
    if (theme := request.POST.get("theme")) in ("light", "dark"):
        response.set_cookie("theme", theme, settings.SESSION_COOKIE_AGE, samesite="Lax")
    else:
        response.delete_cookie("theme", samesite="Lax")
    return response


@conditional_page
def manifest(request: HttpRequest, language: str) -> HttpResponse:
    """The web app manifest. Browsers fetch it without cookies, so the URL has the language."""
    icons = [
        ("icon-192", 192, "any"),
        ("icon-512", 512, "any"),
        ("icon-maskable-512", 512, "maskable"),
    ]
    with translation.override(language):
        app = {
            "id": "/",
            "name": "Chinchón",
            "short_name": "Chinchón",
            "description": _("The card game, live or at your own pace."),
            "lang": language,
            "start_url": reverse("home"),
            "scope": "/",
            "display": "standalone",
            "theme_color": "#12402f",
            "background_color": "#12402f",
            "icons": [
                {
                    "src": static(f"img/{name}.png"),
                    "sizes": f"{size}x{size}",
                    "type": "image/png",
                    "purpose": purpose,
                }
                for name, size, purpose in icons
            ],
        }
    return JsonResponse(app, content_type="application/manifest+json")


@cache
def _translations(language: str) -> bytes:
    with translation.override(language):
        script = JavaScriptCatalog(packages=["chinchon_site"]).get(HttpRequest())
        script.write(f"django.sentences = {json.dumps(SENTENCES, cls=DjangoJSONEncoder)};\n")
    return script.content


@cache
def translations_url(language: str) -> str:
    """It changes with the texts, so a browser need never ask whether it has the latest."""
    digest = hashlib.sha256(_translations(language)).hexdigest()[:12]
    return f"{reverse('translations', args=[language])}?{digest}"


def script_translations(request: HttpRequest, language: str) -> HttpResponse:
    response = HttpResponse(_translations(language), 'text/javascript; charset="utf-8"')
    if request.get_full_path() == translations_url(language):
        response["Cache-Control"] = "public, max-age=31536000, immutable"
    return compressed(request, response)
