from chinchon_site.core.jobs import handle_due, job
from games.clubs import news
from games.clubs.models import Announcement


@job(every_seconds=10, queue="slow")
def tell_clubs() -> None:
    handle_due(Announcement.objects.all(), "due_at", news.tell)
