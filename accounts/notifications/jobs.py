from accounts.base.jobs import job
from accounts.notifications import courier, outbox


@job(every_seconds=1, queue="deliveries")
def deliver_notifications() -> None:
    courier.deliver_due()


@job(every_seconds=3600, queue="slow")
def prune_delivery_log() -> None:
    outbox.prune()
