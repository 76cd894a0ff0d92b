from importlib import import_module

from django.apps import AppConfig

from chinchon_site.core import features


class SiteConfig(AppConfig):
    name = "chinchon_site"

    def ready(self) -> None:
        import_module("chinchon_site.server.converters")
        import_module("chinchon_site.operations.checks")
        import_module("chinchon_site.operations.nightly")  # It declares a job.
        features.load("origins")
        features.load("receivers")
