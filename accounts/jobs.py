from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from accounts import guests, mail
from accounts.base import rechecks
from accounts.base.jobs import handle_due, job
from accounts.base.transactions import write_transaction
from accounts.models import PendingMail, User

HOUR = 3600


@job(every_seconds=30, queue="deliveries")
def send_account_mail() -> None:
    handle_due(PendingMail.objects.all(), "due_at", mail.send)


@job(every_seconds=HOUR, queue="slow")
def close_forgotten_guests() -> None:
    open_guests = User.objects.filter(is_guest=True, closed_at=None)
    long_ago = timezone.now() - guests.KEPT_UNSEEN
    handle_due(open_guests, "last_seen_at", guests.close_if_forgotten, until=long_ago)


@job(every_seconds=HOUR, queue="slow")
def forget_expired_sessions() -> None:
    with write_transaction():
        SessionStore.clear_expired()


@job(every_seconds=rechecks.RECHECK_SECONDS, queue="web")
def recheck_open_sockets() -> None:
    rechecks.recheck_all()
