from django.utils import timezone

from chinchon_site.core.jobs import handle_due, job
from games.contests import entering, habits, listing, scoring, standings
from games.contests.models import Contest, Entry, Reminder, Scoreboard

# At midnight thousands of games end together, and turn clocks share this queue.
GAMES_ENDED_AT_ONCE = 50


@job(every_seconds=0.5, queue="clock")
def sweep_contests() -> None:
    late = Entry.objects.filter(ends_at__lte=timezone.now()).order_by("ends_at")
    if some := list(late.values_list("pk", flat=True)[:GAMES_ENDED_AT_ONCE]):
        handle_due(Entry.objects.filter(pk__in=some), "ends_at", scoring.end_game)
    handle_due(Contest.objects.all(), "closing_due_at", scoring.close)
    handle_due(Scoreboard.objects.all(), "due_at", standings.publish)


@job(every_seconds=10, queue="slow")
def play_contest_bots() -> None:
    handle_due(Contest.objects.all(), "bots_due_at", entering.enter_bots)


@job(every_seconds=60, queue="slow")
def relist_entries() -> None:
    handle_due(Entry.objects.all(), "relist_at", listing.relist)


@job(every_seconds=30, queue="slow")
def remind_of_daily_deals() -> None:
    handle_due(Reminder.objects.all(), "due_at", habits.remind)
