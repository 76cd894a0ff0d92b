from itertools import chain
from typing import Any

from accounts.models import User
from accounts.notifications import feed, selectors, serializers
from accounts.notifications.models import Channel, Delivery, Notification
from accounts.services import export
from chinchon_site.core.paging import each_row, in_batches


@export.section("notifications")
def notifications(user: User) -> dict[str, Any]:
    """Without secrets and keys: an export gets passed around."""
    received = Notification.objects.filter(inbox=user.pk)
    sent = Delivery.objects.filter(inbox=user.pk, account_mail=None)
    log = sent.select_related("notification")
    return {
        "settings": serializers.settings_of(user),
        "received": chain.from_iterable(map(feed.present, in_batches(received, ["number"]))),
        "webhooks": serializers.Webhook(selectors.endpoints(user, Channel.WEBHOOK), many=True).data,
        "devices": serializers.PushDevice(selectors.endpoints(user, Channel.PUSH), many=True).data,
        "deliveries": map(serializers.Delivery().to_representation, each_row(log)),
    }
