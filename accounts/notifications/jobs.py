from accounts.notifications import announcements, lapsing, pruning, sender
from accounts.notifications.models import Announcement, Channel
from chinchon_site.core.jobs import handle_due, job


@job(every_seconds=1, queue="deliveries")
def deliver_notifications() -> None:
    sender.deliver_due(set(Channel.values), deliver_notifications.record_success)


@job(every_seconds=3600, queue="slow")
def prune_delivery_log() -> None:
    pruning.prune_log()


@job(every_seconds=10, queue="slow")
def post_announcements() -> None:
    handle_due(Announcement.objects.all(), "due_at", announcements.post)


@job(every_seconds=30, queue="slow")
def outdate_lapsed_news() -> None:
    lapsing.outdate_lapsed()
