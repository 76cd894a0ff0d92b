"""Days, months and years as people type them, in Spanish or English."""

import calendar
import re
from datetime import date, timedelta
from typing import NamedTuple

from accounts.names import search_key

_MONTHS = (
    "enero january",
    "febrero february",
    "marzo march",
    "abril april",
    "mayo may",
    "junio june",
    "julio july",
    "agosto august",
    "septiembre setiembre september",
    "octubre october",
    "noviembre november",
    "diciembre december",
)
_FILLERS = {"de", "del", "el", "of", "the", "st", "nd", "rd", "th", "o"}
_DAYS_AGO = {"hoy": 0, "today": 0, "ayer": 1, "yesterday": 1}
_SOON = timedelta(days=183)
YEARS = range(1900, 3000)


class Period(NamedTuple):
    first: date
    last: date


def read_period(typed: str, today: date, *, ahead: bool = False) -> Period:
    """Raises ValueError. Among numbers the day precedes the month, unless the year comes first.

    With no year it is the latest that has begun or, with `ahead`, that begins this year or soon.

    >>> read_period("Feb. de 2028", date(2030, 1, 1)).last
    datetime.date(2028, 2, 29)
    """
    text = search_key(typed)
    if text in _DAYS_AGO:
        day = today - timedelta(_DAYS_AGO[text])
        return Period(day, day)
    parts = [part for part in re.findall(r"[0-9]+|[^\W0-9]+", text) if part not in _FILLERS]
    numbers = [part for part in parts if part.isdecimal()]
    months = [_month_named(part) for part in parts if not part.isdecimal()]
    year = _take_year(numbers, date_is_whole=len(parts) == 3)
    day_and_month = [*map(int, numbers), *months]
    if len(months) > 1 or len(day_and_month) > 2 or not parts:
        raise ValueError(typed)
    if year is not None:
        return _period(year, day_and_month)
    if not months and len(numbers) < 2:
        raise ValueError(typed)
    limit = max(date(today.year, 12, 31), today + _SOON) if ahead else today
    latest = _period(limit.year, day_and_month)
    return latest if latest.first <= limit else _period(limit.year - 1, day_and_month)


def _take_year(numbers: list[str], *, date_is_whole: bool) -> int | None:
    """Leaves the other numbers with the day first."""
    if numbers and len(numbers[0]) == 4:
        numbers.reverse()
    if numbers and len(numbers[-1]) == 4:
        return int(numbers.pop())
    if numbers and date_is_whole and len(numbers[-1]) == 2:
        return 2000 + int(numbers.pop())
    return None


def _month_named(word: str) -> int:
    for month, names in enumerate(_MONTHS, 1):
        if len(word) >= 3 and any(name.startswith(word) for name in names.split()):
            return month
    raise ValueError(word)


def _period(year: int, day_and_month: list[int]) -> Period:
    if year not in YEARS or any(number > 31 for number in day_and_month):
        raise ValueError(year, day_and_month)
    match day_and_month:
        case [day, month]:
            return Period(date(year, month, day), date(year, month, day))
        case [month]:
            return Period(
                date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1])
            )
    return Period(date(year, 1, 1), date(year, 12, 31))
