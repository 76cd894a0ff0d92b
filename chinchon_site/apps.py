from django.apps import AppConfig
from django.urls import register_converter

from chinchon_site.core import features
from chinchon_site.core.converters import RowId


class SiteConfig(AppConfig):
    name = "chinchon_site"

    def ready(self) -> None:
        register_converter(RowId, "id")
        features.load("origins")
        features.load("receivers")
