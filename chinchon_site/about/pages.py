"""Pages that are written in Markdown. Each is a template, so an operator can replace it."""

import re
from html import unescape

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template import TemplateDoesNotExist
from django.template.loader import render_to_string
from django.utils.html import strip_tags
from django.utils.translation import get_language
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from chinchon_site.about.indexing import in_same_language

MARKDOWN = MarkdownIt("commonmark", {"html": False})
# The files link to each other as `friends.md`, so that they can be read in the repository too.
LINK_TO_TOPIC = re.compile(r"(?<=\]\()([\w-]+)\.md(?=\))")
LINK_TO_PAGE = re.compile(r"(?<=\]\()/(rules|scorepad|help|privacy|terms|contact)/(?=\))")
# The only settings that a page can show.
STATED_SETTINGS = ("SITE_URL", "MINIMUM_AGE", "NOTIFICATION_DAYS", "SENDS_MAIL", "BACKUPS_KEPT")


@require_safe
def help_page(request: HttpRequest, topic: str = "README") -> HttpResponse:
    return _show(request, "player", topic)


@require_safe
def legal_page(request: HttpRequest, name: str) -> HttpResponse:
    return _show(request, "legal", name)


def _show(request: HttpRequest, folder: str, name: str) -> HttpResponse:
    text = _text(folder, name)
    text = LINK_TO_TOPIC.sub(lambda link: in_same_language(request, "help-topic", link[1]), text)
    text = LINK_TO_PAGE.sub(lambda link: in_same_language(request, link[1]), text)
    html = MARKDOWN.render(text)
    title = unescape(strip_tags(html.partition("\n")[0]))
    return render(request, "about/page.html", {"title": title, "html": html})


def _text(folder: str, name: str) -> str:
    """English is in `folder` itself. For `es-ar` it tries `es-ar/` in there, and then `es/`."""
    language = get_language()
    places = [f"{folder}/{language}", f"{folder}/{language.partition('-')[0]}", folder]
    stated = {name: getattr(settings, name) for name in STATED_SETTINGS}
    context = {"operator": settings.OPERATOR, "settings": stated}
    try:
        return render_to_string([f"{place}/{name}.md" for place in places], context)
    except TemplateDoesNotExist:
        raise Http404 from None
