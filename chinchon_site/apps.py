from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "chinchon_site"

    def ready(self) -> None:
        import_module("chinchon_site.api.schema")
