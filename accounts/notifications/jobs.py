from accounts.notifications import pruning, sender
from accounts.notifications.models import Channel
from chinchon_site.core.jobs import job


@job(every_seconds=1, queue="deliveries")
def deliver_notifications() -> None:
    sender.deliver_due(set(Channel.values), deliver_notifications.record_success)


@job(every_seconds=3600, queue="slow")
def prune_delivery_log() -> None:
    pruning.prune_log()
