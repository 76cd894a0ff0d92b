"""Coming back each day: the streak, and the reminder."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import User
from accounts.notifications import inbox
from accounts.notifications.timing import next_time
from accounts.services.selectors import locked
from chinchon_site.core.transactions import write_transaction
from games.contests.days import daily_id, today
from games.contests.models import NO_MARGIN, Contest, Entry, Reminder
from games.contests.selectors import entry_of

DAYS_READ_AT_ONCE = 40


def streak(user: User) -> int:
    """The days in a row whose deals they played out.

    Today does not break it yet, nor does a game that they are still finishing after midnight.
    """
    last, length = today(), 0
    todays = daily_id(last)
    while True:
        days = [daily_id(last - timedelta(days=back)) for back in range(DAYS_READ_AT_ONCE)]
        entries = Entry.objects.filter(user=user, contest__in=days)
        scores = dict(entries.values_list("contest", "score"))
        for day in days:
            score = scores.get(day, NO_MARGIN)
            if score == NO_MARGIN and day != todays:
                return length
            length += score not in (None, NO_MARGIN)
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


def reschedule(user: User) -> None:
    """Moves the reminder to its hour in their new time zone. One that is due is still sent."""
    ahead = Reminder.objects.filter(user=user, due_at__gt=timezone.now())
    for reminder in ahead:
        ahead.update(due_at=_next_due(user, reminder.hour))


def remind(user_id: int) -> None:
    """Reminds someone who has not played today's deals, and outdates yesterday's reminder."""
    with write_transaction():
        user, contest_id = User.objects.locking().get(pk=user_id), daily_id(today())
        due = Reminder.objects.filter(user=user, due_at__lte=timezone.now())
        if (reminder := due.first()) is None:
            return
        due.update(due_at=_next_due(user, reminder.hour))
        entry = entry_of(contest_id, user)
        if user.is_active and not (entry and entry.is_over):
            # The link leads to whichever day is current, since a mail may be opened days later.
            link = Contest(pk="daily").get_absolute_url()
            new = inbox.NewNotification(
                user_id, "daily_deals", "", details={"contest": contest_id}, slow=True, link=link
            )
            inbox.post([new], outdated=[inbox.Outdated(user_id, "", ("daily_deals",))])


def _next_due(user: User, hour: int) -> datetime:
    return next_time(time(hour), timezone.now(), ZoneInfo(user.time_zone))
