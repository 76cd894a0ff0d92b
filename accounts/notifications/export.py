from typing import Any

from accounts.models import User
from accounts.notifications import selectors, serializers
from accounts.notifications.models import Channel, Delivery, Notification
from accounts.services import export


@export.section("notifications")
def notifications(user: User) -> dict[str, Any]:
    """Without secrets and keys: an export gets passed around."""
    received = Notification.objects.filter(inbox=user.pk).order_by("number")
    sent = Delivery.objects.filter(inbox=user.pk, account_mail=None)
    log = sent.select_related("notification").order_by("pk")
    return {
        "settings": serializers.settings_of(user),
        "received": selectors.present(list(received)),
        "webhooks": serializers.Webhook(selectors.endpoints(user, Channel.WEBHOOK), many=True).data,
        "devices": serializers.PushDevice(selectors.endpoints(user, Channel.PUSH), many=True).data,
        "deliveries": serializers.Delivery(log, many=True).data,
    }
