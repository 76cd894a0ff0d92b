"""Tags for the frame around every page: `{% load frame %}`."""

from dataclasses import dataclass
from functools import cache

from django import template
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from chinchon_site.core.qr import qr_code
from chinchon_site.pages import translations_url

register = template.Library()
register.simple_tag(qr_code)
register.simple_tag(translations_url)

UNDER_MORE = ("lobby", "tournaments", "league", "clubs", "contests", "rules", "scorepad")


@dataclass(frozen=True)
class Tab:
    address: str
    symbol: str
    label: str
    current: bool


@register.simple_tag
@cache
def icon(symbol: str) -> SafeString:
    """One drawing of img/symbols.svg. It is decoration, so put words beside it."""
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("img/symbols.svg"),
        symbol,
    )


@register.filter
def short_names(names: list[str], separator: str = ",") -> str:
    """Lines break between the names, and lib/names.js shortens one that is too long for a line."""
    return format_html_join(
        " ",
        '<span class="in-line"><span class="short-name">{}</span>{}</span>',
        ((name, separator * (count < len(names))) for count, name in enumerate(names, 1)),
    )


@register.simple_tag(takes_context=True)
def tabs(context: template.Context) -> list[Tab]:
    page = _page_name(context.get("request"))
    return [
        Tab(reverse(pages[0]), symbol, label, page in pages)
        for symbol, label, *pages in [
            ("home", _("Home"), "home", "new-table"),
            ("play", _("My games"), "my-games"),
            ("people", _("Friends"), "friends", "players", "challenge"),
            ("cup", _("Rankings"), "rankings"),
            ("more", _("More"), "more", *UNDER_MORE),
        ]
    ]


def _page_name(request: HttpRequest | None) -> str:
    return getattr(request and request.resolver_match, "url_name", None) or ""


@register.simple_tag(takes_context=True)
def and_back(context: template.Context, name: str) -> str:
    """The URL of the sign-in or sign-up page, with `next` set to return to this page."""
    request: HttpRequest | None = context.get("request")
    page, back = _page_name(request), ""
    if request and page.startswith("account_"):
        back = request.GET.get("next", "")
    elif request and request.method == "GET" and page != "home":
        back = request.get_full_path()
    return reverse(name, query={"next": back} if back else None)
