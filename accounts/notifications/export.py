from typing import Any

from accounts import export
from accounts.models import User
from accounts.notifications import selectors
from accounts.notifications.api import shapes
from accounts.notifications.models import Channel, Delivery, Notification


@export.section("notifications")
def notifications(user: User) -> dict[str, Any]:
    """Without secrets and keys: an export gets passed around."""
    received = Notification.objects.filter(inbox=user.pk).order_by("number")
    log = Delivery.objects.filter(inbox=user.pk).select_related("notification").order_by("pk")
    return {
        "settings": shapes.settings_of(user),
        "received": selectors.present(list(received)),
        "webhooks": shapes.Webhook(selectors.endpoints(user, Channel.WEBHOOK), many=True).data,
        "devices": shapes.PushDevice(selectors.endpoints(user, Channel.PUSH), many=True).data,
        "deliveries": shapes.Delivery(log, many=True).data,
    }
