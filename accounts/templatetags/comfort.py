"""The reader's settings of the table: `{% load comfort %}`."""

from typing import Any

from django import template
from django.utils.html import format_html_join

from accounts.services import comfort

register = template.Library()


def chosen_in(context: template.Context) -> dict[str, Any]:
    user = context.get("user")
    return comfort.read(user if user and user.is_authenticated else None)


@register.simple_tag(takes_context=True)
def comfort_attributes(context: template.Context) -> str:
    """For `<html>`, so that the first paint has them: `data-felt="blue" data-one-row="false"`."""
    chosen = chosen_in(context).items()
    pairs = ((name.replace("_", "-"), str(value).lower()) for name, value in chosen)
    return format_html_join(" ", 'data-{}="{}"', pairs)


@register.inclusion_tag("games/table_comfort.html", takes_context=True)
def comfort_sheet(context: template.Context) -> dict[str, Any]:
    return {"choices": comfort.CHOICES, "switches": comfort.SWITCHES, "user": context["user"]}
