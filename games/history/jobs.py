from accounts.notifications import pruning
from chinchon_site.core.jobs import job
from games.models import HOUR, Game, Status


@job(every_seconds=HOUR, queue="slow")
def prune_notifications() -> None:
    pruning.prune_notifications(Game.objects.filter(status__in=[Status.OPEN, Status.PLAYING]))
