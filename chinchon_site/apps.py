from importlib import import_module

from django.apps import AppConfig

from chinchon_site.core import features


class SiteConfig(AppConfig):
    name = "chinchon_site"

    def ready(self) -> None:
        import_module("chinchon_site.server.converters")
        features.load("origins")
        features.load("receivers")
