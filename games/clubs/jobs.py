from chinchon_site.core.jobs import handle_due, job
from games.clubs import organising
from games.clubs.models import Club


@job(every_seconds=10, queue="slow")
def renew_club_links() -> None:
    handle_due(Club.objects.all(), "links_due_at", organising.renew_links)
