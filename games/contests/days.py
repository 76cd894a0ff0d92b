"""The calendar of the daily deals, which is that of the site's time zone."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone

# After midnight, for the games that were begun before it.
TIME_TO_FINISH = timedelta(minutes=30)


def today() -> date:
    return timezone.localdate(timezone=ZoneInfo(settings.DAILY_TIME_ZONE))


def daily_id(day: date) -> str:
    return f"daily-{day}"


def midnight_after(day: date) -> datetime:
    zone = ZoneInfo(settings.DAILY_TIME_ZONE)
    return datetime.combine(day + timedelta(days=1), time(), zone).astimezone(UTC)
