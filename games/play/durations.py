"""Lengths of time in a player's words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from games.models import DAY, HOUR

MINUTE = 60
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY
_UNITS = {
    1: ngettext_lazy("%(count)d second", "%(count)d seconds", "count"),
    MINUTE: ngettext_lazy("%(count)d minute", "%(count)d minutes", "count"),
    HOUR: ngettext_lazy("%(count)d hour", "%(count)d hours", "count"),
    DAY: ngettext_lazy("%(count)d day", "%(count)d days", "count"),
    WEEK: ngettext_lazy("%(count)d week", "%(count)d weeks", "count"),
    MONTH: ngettext_lazy("%(count)d month", "%(count)d months", "count"),
    YEAR: ngettext_lazy("%(count)d year", "%(count)d years", "count"),
}


def exact(seconds: int) -> str:
    """In the largest unit that divides it: "90 minutes", "7 days"."""
    unit = next(unit for unit in (DAY, HOUR, MINUTE, 1) if seconds % unit == 0)
    return _words(seconds // unit, unit)


def at_least(seconds: float) -> str:
    """Rounded down, so that nobody counts on time that they do not have."""
    unit = next((unit for unit in (DAY, HOUR, MINUTE) if seconds >= 2 * unit), 1)
    return _words(max(0, int(seconds // unit)), unit)


def roughly(seconds: float) -> str:
    units = (YEAR, MONTH, WEEK, DAY, HOUR)
    unit = next((unit for unit in units if seconds >= 1.75 * unit), MINUTE)
    count = max(1, round(seconds / unit))
    return _words(5 * round(count / 5) if count > 14 else count, unit)


def a_turn(seconds: int) -> str:
    return _("%(time)s a turn") % {"time": exact(seconds)}


def pace(turn_seconds: int, at_once: int | None) -> str:
    if not at_once:
        return a_turn(turn_seconds)
    hands = _("%(count)d hands at once") % {"count": at_once}
    return f"{hands} · {a_turn(turn_seconds)}"


def _words(count: int, unit: int) -> str:
    return _UNITS[unit] % {"count": count}
