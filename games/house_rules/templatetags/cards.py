"""Pictures of cards: `{% load cards %}`, then `{% card "10e" %}` or `{% cards codes %}`."""

from collections.abc import Iterable

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.templatetags.comfort import chosen_in
from games.engine.cards import parse_card
from games.play.rule_wording import card_name

register = template.Library()


@register.simple_tag(takes_context=True)
def card(context: template.Context, code: str) -> SafeString:
    """One card in the reader's deck, or "back", with its spoken name."""
    numerals = chosen_in(context)["numerals"]
    return format_html(
        '<svg class="card" viewBox="0 0 200 310" role="img" aria-label="{}">'
        '<use href="{}#{}-{}"/></svg>',
        _("face-down card") if code == "back" else card_name(parse_card(code)),
        static("img/deck.svg"),
        "card" if code == "back" or numerals == "classic" else numerals,
        code,
    )


@register.simple_tag(takes_context=True)
def cards(context: template.Context, codes: str | Iterable[str]) -> SafeString:
    """Several cards, from a list of codes or a text like "3c 4c 5c"."""
    listed = codes.split() if isinstance(codes, str) else codes
    return format_html_join("", "{}", ((card(context, code),) for code in listed))
