from django.urls import include, path

from accounts.notifications.api import routes
from accounts.notifications.models import Channel

webhook = [
    path("", routes.Webhook.as_view()),
    path("secret/", routes.WebhookSecret.as_view()),
    path("test/", routes.EndpointTest.as_view()),
    path("deliveries/", routes.Deliveries.as_view()),
]

subscription = [
    path("", routes.RemovableEndpoint.as_view(channel=Channel.PUSH)),
    path("test/", routes.EndpointTest.as_view(channel=Channel.PUSH)),
    path("deliveries/", routes.Deliveries.as_view(channel=Channel.PUSH)),
]

urlpatterns = [
    path("notifications/", routes.Notifications.as_view()),
    path("notifications/unread/", routes.Unread.as_view()),
    path("notifications/read/", routes.MarkRead.as_view()),
    path("notifications/settings/", routes.Settings.as_view()),
    path("webhooks/", routes.Webhooks.as_view()),
    path("webhooks/<int:id>/", include(webhook)),
    path("push/key/", routes.PushKey.as_view()),
    path("push/subscriptions/", routes.Subscriptions.as_view()),
    path("push/subscriptions/<int:id>/", include(subscription)),
]
