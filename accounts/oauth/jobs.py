from datetime import timedelta

from django.utils import timezone

from accounts.oauth import registration
from accounts.oauth.models import App, Code
from accounts.services.jobs import HOUR
from chinchon_site.core.jobs import handle_due, job
from chinchon_site.core.transactions import delete_in_batches, repeat


@job(every_seconds=60, queue="slow")
def erase_deleted_apps() -> None:
    handle_due(
        App.objects.all(), "deleted_at", lambda pk: repeat(lambda: registration.erase_more(pk))
    )


@job(every_seconds=HOUR, queue="slow")
def forget_expired_codes() -> None:
    # A little late, so that a device is told that its code expired, and not that it is wrong.
    delete_in_batches(Code.objects.filter(expires_at__lt=timezone.now() - timedelta(hours=1)))
