"""Counts things as they happen, since the rows that show them are later pruned or overwritten."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.activity.models import DailyCount, Figure
from accounts.models import User
from chinchon_site.core.transactions import write_transaction


def today() -> date:
    return timezone.localdate(timezone=ZoneInfo(settings.DAILY_TIME_ZONE))


def start_of_today() -> datetime:
    return datetime.combine(today(), time(), ZoneInfo(settings.DAILY_TIME_ZONE))


def count(figure: Figure) -> None:
    """After the commit, so that the shared row can neither hold up nor fail what it counts."""
    key = {"day": today(), "figure": figure}

    def add() -> None:
        with write_transaction():
            DailyCount.objects.bulk_create([DailyCount(**key)], ignore_conflicts=True)
            DailyCount.objects.filter(**key).update(count=F("count") + 1)

    transaction.on_commit(add, robust=True)


def note_visit(user: User) -> None:
    """Call it in a write transaction. Of a day's visits, only the first finds an earlier day."""
    account, now = User.objects.filter(pk=user.pk), timezone.now()
    if not account.filter(last_seen_at__lt=start_of_today()).update(last_seen_at=now):
        account.update(last_seen_at=now)
    elif not user.is_program:
        count(Figure.RETURNING_PLAYERS)
