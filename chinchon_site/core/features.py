"""Finds what each folder of `games` and `accounts` offers the site, by the name of a module."""

import pkgutil
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any, Literal

from django.conf import settings


@cache
def load(name: Literal["urls", "jobs", "receivers", "origins", "export"]) -> list[ModuleType]:
    return [
        import_module(f"{folder.name}.{name}")
        for app in settings.FEATURE_PACKAGES
        for folder in pkgutil.iter_modules(import_module(app).__path__, f"{app}.")
        if folder.ispkg and find_spec(f"{folder.name}.{name}")
    ]


def urls(kind: Literal["api_urls", "page_urls", "socket_urls"]) -> list[Any]:
    return [route for module in load("urls") for route in getattr(module, kind, ())]
