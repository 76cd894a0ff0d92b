"""Pictures of cards: `{% load cards %}`, then `{% card "10e" %}` or `{% cards codes %}`."""

from collections.abc import Iterable

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine.cards import parse_card
from games.play.rule_wording import card_name

register = template.Library()


@register.simple_tag
def card(code: str) -> SafeString:
    """One card, or "back", with its spoken name."""
    return format_html(
        '<svg class="card" viewBox="0 0 200 310" role="img" aria-label="{}">'
        '<use href="{}#card-{}"/></svg>',
        _("face-down card") if code == "back" else card_name(parse_card(code)),
        static("img/deck.svg"),
        code,
    )


@register.simple_tag
def cards(codes: str | Iterable[str]) -> SafeString:
    """Several cards, from a list of codes or a text like "3c 4c 5c"."""
    listed = codes.split() if isinstance(codes, str) else codes
    return format_html_join("", "{}", ((card(code),) for code in listed))
