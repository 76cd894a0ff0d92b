"""Points as a score sheet writes them: `{% load scores %}`."""

from django import template

register = template.Library()


@register.filter
def with_minus(number: int) -> str:
    return str(number).replace("-", "\u2212")


@register.filter
def signed(points: int) -> str:
    return f"+{points}" if points > 0 else with_minus(points)
