from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import User

DRAW_TIME = time(12)


def next_draw() -> datetime:
    """The coming Monday's, in the time zone of the daily deals."""
    zone = ZoneInfo(settings.DAILY_TIME_ZONE)
    now = timezone.now().astimezone(zone)
    draw = datetime.combine(now.date() - timedelta(days=now.weekday()), DRAW_TIME, zone)
    return draw if draw > now else draw + timedelta(weeks=1)


class Application(models.Model):
    """Someone who waits for a group. It is deleted in the transaction that gives them one."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    entered_at = models.DateTimeField(default=timezone.now)
    draw_at = models.DateTimeField(default=next_draw)
    postponed = models.BooleanField(default=False, help_text="A draw has had no group for them.")
    rating = models.IntegerField(null=True, help_text="Copied when their draw begins.")

    class Meta:
        indexes = [
            models.Index(fields=["draw_at"], condition=models.Q(rating=None), name="to_be_drawn"),
            models.Index(
                fields=["-rating", "user"],
                condition=models.Q(rating__isnull=False),
                name="being_drawn",
            ),
        ]
