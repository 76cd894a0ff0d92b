from django.urls import include, path

from accounts.notifications import api, pages
from accounts.notifications.models import Channel

page_urls = [
    path("notifications/", pages.inbox_page, name="inbox"),
    path("notifications/settings/", pages.settings_page, name="notification-settings"),
    path("notifications/webhooks/", pages.webhooks_page, name="webhooks"),
    path("notifications/webhooks/<int:pk>/", pages.webhook_page, name="webhook"),
    path("notifications/webhooks/<int:pk>/test/", pages.try_webhook, name="webhook-test"),
    path("notifications/webhooks/<int:pk>/delete/", pages.delete_webhook, name="webhook-delete"),
    path("unsubscribe/<str:token>/", pages.unsubscribe, name="unsubscribe"),
    path("service-worker.js", pages.service_worker, name="service-worker"),
]


webhook = [
    path("", api.Webhook.as_view()),
    path("secret/", api.WebhookSecret.as_view()),
    path("test/", api.EndpointTest.as_view()),
    path("deliveries/", api.Deliveries.as_view()),
]

subscription = [
    path("", api.RemovableEndpoint.as_view(channel=Channel.PUSH)),
    path("test/", api.EndpointTest.as_view(channel=Channel.PUSH)),
    path("deliveries/", api.Deliveries.as_view(channel=Channel.PUSH)),
]

api_urls = [
    path("notifications/", api.Notifications.as_view()),
    path("notifications/unread/", api.Unread.as_view()),
    path("notifications/read/", api.MarkRead.as_view()),
    path("notifications/settings/", api.Settings.as_view()),
    path("webhooks/", api.Webhooks.as_view()),
    path("webhooks/<id:id>/", include(webhook)),
    path("push/key/", api.PushKey.as_view()),
    path("push/subscriptions/", api.Subscriptions.as_view()),
    path("push/subscriptions/<id:id>/", include(subscription)),
]
