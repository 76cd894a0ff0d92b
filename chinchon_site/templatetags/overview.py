"""What the admin's first page says of the site: `{% load overview %}`."""

from collections import Counter
from datetime import date, timedelta
from typing import Any

from django import template
from django.conf import settings
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.activity.counting import today
from accounts.activity.models import DailyCount, Figure
from chinchon_site.core.charts import Series, line_chart
from chinchon_site.models import NightlyBackup

register = template.Library()

DAYS = 30


@register.inclusion_tag("admin/overview.html")
def site_overview() -> dict[str, Any]:
    last = today()
    # Days before the first count are left out: on an upgraded site they were not empty.
    first = DailyCount.objects.order_by("day").values_list("day", flat=True).first() or last
    days = [last - timedelta(days=ago) for ago in reversed(range(DAYS))]
    days = [day for day in days if day >= min(first, last)]
    rows = DailyCount.objects.filter(day__gte=days[0])
    counts = Counter({(row.day, row.figure): row.count for row in rows})
    shown = {
        _("Players"): [Figure.NEW_PLAYERS, Figure.RETURNING_PLAYERS],
        _("Returning players"): [Figure.RETURNING_PLAYERS],
        _("Games started"): [Figure.GAMES],
        _("Failed deliveries"): [Figure.FAILED_DELIVERIES],
    }
    return {
        "panels": [
            _panel(title, days, [sum(counts[day, figure] for figure in figures) for day in days])
            for title, figures in shown.items()
        ],
        "backups_kept": settings.BACKUPS_KEPT,
        "backup": NightlyBackup.objects.first(),
    }


def _panel(title: str, days: list[date], values: list[int]) -> dict[str, Any]:
    chart = line_chart(
        f"{title}: {', '.join(map(str, values))}",
        [Series(title, list(enumerate(values)))],
        x_ticks=[(step, date_format(days[step], _("j M"))) for step in {0, len(days) - 1}],
        covering=(0, 1),
    )
    return {"title": title, "today": values[-1], "chart": chart}
