from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Report, Sanction
from chinchon_site.core.jobs import handle_due, job
from chinchon_site.core.transactions import delete_in_batches
from games.models import HOUR
from games.moderation import news, sanctions, suspects
from games.moderation.models import Decision, Measure, Trace


@job(every_seconds=30, queue="slow")
def end_sanctions() -> None:
    handle_due(Sanction.objects.filter(in_force=True), "ends_at", sanctions.expire)


@job(every_seconds=600, queue="slow")
def mail_moderators() -> None:
    news.mail_moderators()


@job(every_seconds=60, queue="slow")
def find_suspects() -> None:
    suspects.pick_seats()
    handle_due(Measure.objects.all(), "due_at", suspects.examine)


@job(every_seconds=HOUR, queue="slow")
def forget_old_cases() -> None:
    long_ago = timezone.now() - Decision.KEPT_FOR
    ended = Sanction.objects.filter(in_force=False).alias(end=Coalesce("lifted_at", "ends_at"))
    delete_in_batches(Trace.objects.filter(seen_at__lt=timezone.now() - Trace.KEPT_FOR))
    delete_in_batches(Measure.objects.filter(created_at__lt=timezone.now() - Measure.KEPT_FOR))
    delete_in_batches(Decision.objects.filter(created_at__lt=long_ago))
    delete_in_batches(Report.objects.filter(handled_at__lt=long_ago))
    delete_in_batches(ended.filter(end__lt=long_ago))
