from django.urls import path

from accounts.notifications import pages

urlpatterns = [
    path("notifications/", pages.inbox_page, name="inbox"),
    path("notifications/settings/", pages.settings_page, name="notification-settings"),
    path("notifications/webhooks/", pages.webhooks_page, name="webhooks"),
    path("notifications/webhooks/<int:pk>/", pages.webhook_page, name="webhook"),
    path("notifications/webhooks/<int:pk>/test/", pages.try_webhook, name="webhook-test"),
    path("notifications/webhooks/<int:pk>/delete/", pages.delete_webhook, name="webhook-delete"),
    path("unsubscribe/<str:token>/", pages.unsubscribe, name="unsubscribe"),
    path("service-worker.js", pages.service_worker, name="service-worker"),
]
