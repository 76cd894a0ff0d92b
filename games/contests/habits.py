"""Coming back each day: the streak, and the reminder."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import User
from accounts.notifications import inbox
from accounts.notifications.timing import next_time
from accounts.services.selectors import locked
from chinchon_site.core.transactions import write_transaction
from games.contests.models import NO_MARGIN, Contest, Entry, Reminder
from games.contests.opening import daily_id, today
from games.contests.selectors import entry_of

DAYS_READ_AT_ONCE = 40


def streak(user: User) -> int:
    """The days in a row whose deals they played out. Today breaks it only once it has passed."""
    last, length = today(), 0
    todays = daily_id(last)
    while True:
        days = [daily_id(last - timedelta(days=back)) for back in range(DAYS_READ_AT_ONCE)]
        entries = Entry.objects.filter(user=user, contest__in=days)
        played = set(entries.filter(score__gt=NO_MARGIN).values_list("contest", flat=True))
        for day in days:
            if day not in played and day != todays:
                return length
            length += day in played
        last -= timedelta(days=DAYS_READ_AT_ONCE)


def reminder_hour(user: User) -> int | None:
    return Reminder.objects.filter(user=user).values_list("hour", flat=True).first()


def set_reminder(user: User, hour: int | None) -> None:
    with write_transaction():
        user = locked(user)
        if hour is None:
            Reminder.objects.filter(user=user).delete()
        else:
            wish = {"hour": hour, "due_at": _next_due(user, hour)}
            Reminder.objects.update_or_create(user=user, defaults=wish)


def remind(user_id: int) -> None:
    """Unless they have played today's already. It replaces the reminder of the day before."""
    with write_transaction():
        due = Reminder.objects.filter(user=user_id, due_at__lte=timezone.now())
        if (reminder := due.select_for_update().first()) is None:
            return
        user, contest_id = reminder.user, daily_id(today())
        due.update(due_at=_next_due(user, reminder.hour))
        entry = entry_of(contest_id, user)
        if user.is_active and not (entry and entry.is_over):
            # A mail may be opened on a later day.
            link = Contest(pk="daily").get_absolute_url()
            new = inbox.NewNotification(
                user_id, "daily_deals", "", details={"contest": contest_id}, slow=True, link=link
            )
            inbox.post([new], outdated=[inbox.Outdated(user_id, "", ("daily_deals",))])


def _next_due(user: User, hour: int) -> datetime:
    return next_time(time(hour), timezone.now(), ZoneInfo(user.time_zone))
