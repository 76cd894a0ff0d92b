from accounts.notifications import outbox, sender
from chinchon_site.core.jobs import job


@job(every_seconds=1, queue="deliveries")
def deliver_notifications() -> None:
    sender.deliver_due()


@job(every_seconds=3600, queue="slow")
def prune_delivery_log() -> None:
    outbox.prune()


@job(every_seconds=30, queue="deliveries")
def send_account_mail() -> None:
    """The outbox has this mail too. Tasks in flight and operators' alerts know it by this name."""
    sender.deliver_due()
