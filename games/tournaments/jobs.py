from chinchon_site.core.jobs import handle_due, job
from games.tournaments import running
from games.tournaments.models import Wakeup


@job(every_seconds=1, queue="clock")
def run_tournaments() -> None:
    handle_due(Wakeup.objects.all(), "due_at", running.answer)
