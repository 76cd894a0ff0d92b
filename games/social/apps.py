from importlib import import_module

from django.apps import AppConfig


class SocialConfig(AppConfig):
    name = "games.social"

    def ready(self) -> None:
        import_module("games.social.receivers")
