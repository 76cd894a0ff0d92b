"""Points as a score sheet writes them: `{% load scores %}`."""

from django import template
from django.utils.translation import gettext as _

from games.play.origins import Competition

register = template.Library()


@register.filter
def with_minus(number: int) -> str:
    return str(number).replace("-", "\u2212")


@register.filter
def signed(points: int) -> str:
    return f"+{points}" if points > 0 else with_minus(points)


@register.filter
def standing(entry: Competition) -> str:
    if entry.margin is None:
        return _("not played out")
    if not entry.listed:
        return _("%(margin)s · not in the standings") % {"margin": signed(entry.margin)}
    figures = {"margin": signed(entry.margin), "rank": entry.rank, "entrants": entry.entrants}
    return _("%(margin)s · place %(rank)s of %(entrants)s") % figures
