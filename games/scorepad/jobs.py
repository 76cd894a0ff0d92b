from django.utils import timezone

from chinchon_site.core.jobs import handle_due, job
from chinchon_site.core.transactions import write_transaction
from games.scorepad.models import Pad


@job(every_seconds=3600, queue="slow")
def erase_expired_pads() -> None:
    handle_due(Pad.objects.all(), "expires_at", _erase)


def _erase(pad_id: str) -> None:
    with write_transaction():
        expired = Pad.objects.filter(pk=pad_id, expires_at__lte=timezone.now())
        if pad := expired.select_for_update().first():
            pad.delete()
