from chinchon_site.core.jobs import handle_due, job
from games.review import reviews
from games.review.models import Review


@job(every_seconds=10, queue="slow")
def review_games() -> None:
    handle_due(Review.objects.all(), "due_at", reviews.work_on)
