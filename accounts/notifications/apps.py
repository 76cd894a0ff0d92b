from importlib import import_module

from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "accounts.notifications"

    def ready(self) -> None:
        import_module("accounts.notifications.lifecycle")
