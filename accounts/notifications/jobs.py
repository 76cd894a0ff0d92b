from accounts.models import PendingMail
from accounts.notifications import account_mail, outbox, sender
from chinchon_site.core.jobs import handle_due, job


@job(every_seconds=1, queue="deliveries")
def deliver_notifications() -> None:
    sender.deliver_due()


@job(every_seconds=3600, queue="slow")
def prune_delivery_log() -> None:
    outbox.prune()


@job(every_seconds=30, queue="deliveries")
def send_account_mail() -> None:
    handle_due(PendingMail.objects.all(), "due_at", account_mail.send)
