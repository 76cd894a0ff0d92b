from chinchon_site.core.jobs import handle_due, job
from games.review import precision, reviews
from games.review.models import Precision, Review


@job(every_seconds=10, queue="slow")
def review_games() -> None:
    handle_due(Review.objects.all(), "due_at", reviews.work_on)


@job(every_seconds=10, queue="slow")
def judge_precision() -> None:
    handle_due(Precision.objects.all(), "due_at", precision.work_on)
