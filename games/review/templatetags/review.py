"""How other features' pages show a player their own precision: `{% load review %}`."""

from typing import Any

from django import template
from django.utils.translation import gettext as _

from accounts.models import User
from chinchon_site.core.charts import trend_chart
from games.pages.forms import LEVEL_NAMES
from games.review.models import Precision
from games.review.scale import ANCHORS
from games.review.selectors import describe_precision
from games.review.trend import trend_of

register = template.Library()
MARKS = [(LEVEL_NAMES[level], score) for level, score in ANCHORS.items()]


@register.inclusion_tag("review/precision.html")
def precision_of(game_id: str, user: User) -> dict[str, Any]:
    """Renders nothing unless `user` played that game, and it is judged or queued for judging."""
    own = Precision.objects.filter(seat__game=game_id, seat__user=user.pk)
    shown = describe_precision(own.first() if user.is_authenticated else None)
    return {"game_id": game_id, "marks": MARKS, **shown}


@register.inclusion_tag("review/trend.html")
def precision_trend(user: User) -> dict[str, Any]:
    trend = trend_of(user)
    scores = [(game["at"], game["precision"]) for game in trend["games"]]
    chart = trend_chart(_("The precision went from %(first)d to %(last)d."), _("Precision"), scores)
    return {"marks": MARKS, "chart": chart, **trend}
