"""Days, months and years as people type them, in Spanish or English."""

import calendar
import re
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

# Left to itself, dateparser guesses: it reads "5" as 5 January, and "12/25" as 12 January 2025.
_FORMATS = [
    *("%d %m %Y", "%d %m %y", "%d %B %Y", "%d %B %y", "%B %d %Y", "%Y %m %d", "%Y %B %d"),
    *("%m %Y", "%B %Y", "%Y %m", "%Y %B", "%Y"),
]
_FILLERS = {"el", "the", "st", "nd", "rd", "th", "o"}
_SOON = timedelta(days=183)
_YEARS = range(1900, 3000)


class Period(NamedTuple):
    first: date
    last: date


def read_period(typed: str, today: date, *, ahead: bool = False) -> Period:
    """Raises ValueError. Among numbers the day precedes the month, unless the year comes first.

    A date with no year is the latest one that has begun. With `ahead`, it may also begin later
    this year, or within six months.

    >>> read_period("Feb. de 2028", date(2030, 1, 1)).last
    datetime.date(2028, 2, 29)
    """
    words = re.findall(r"\d+|[^\W\d]+", typed.lower())
    text = " ".join(word for word in words if word not in _FILLERS)
    if period := _parse(text, today):
        return period
    # A number alone could be a day, a month or a year.
    if text and not text.isdecimal():
        limit = max(date(today.year, 12, 31), today + _SOON) if ahead else today
        for year in (limit.year, limit.year - 1):
            if (period := _parse(f"{text} {year}", today)) and period.first <= limit:
                return period
    raise ValueError(typed)


def _parse(text: str, today: date) -> Period | None:
    # Imported here, because it takes 18 MB and most processes never read a date.
    from dateparser import DateDataParser

    # The second parser reads words such as "hoy" and "yesterday".
    parsers = ["custom-formats", "relative-time"] if text.isalpha() else ["custom-formats"]
    settings = {"PARSERS": parsers, "RELATIVE_BASE": datetime.combine(today, time.min)}
    found = DateDataParser(["es", "en"], settings=settings).get_date_data(text, _FORMATS)
    if not found.date_obj or found.date_obj.year not in _YEARS:
        return None
    day = found.date_obj.date()
    if found.period == "year":
        return Period(date(day.year, 1, 1), date(day.year, 12, 31))
    if found.period == "month":
        length = calendar.monthrange(day.year, day.month)[1]
        return Period(day.replace(day=1), day.replace(day=length))
    return Period(day, day) if found.period == "day" else None
