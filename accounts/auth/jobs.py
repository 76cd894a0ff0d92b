from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.services.jobs import HOUR
from chinchon_site.core.jobs import job
from chinchon_site.core.transactions import delete_in_batches


@job(every_seconds=HOUR, queue="slow")
def forget_expired_sessions() -> None:
    delete_in_batches(Session.objects.filter(expire_date__lt=timezone.now()))
