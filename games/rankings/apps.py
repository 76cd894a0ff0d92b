from importlib import import_module

from django.apps import AppConfig


class RankingsConfig(AppConfig):
    name = "games.rankings"

    def ready(self) -> None:
        import_module("games.rankings.receivers")
