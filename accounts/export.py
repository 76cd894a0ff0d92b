"""Everything that the site holds about a person. Each app adds its part in its own `export.py`."""

from collections.abc import Callable
from typing import Any

from django.utils.module_loading import autodiscover_modules

from accounts.models import User

Section = Callable[[User], Any]

_sections: dict[str, Section] = {}


def section(name: str) -> Callable[[Section], Section]:
    """Registers a function whose JSON-ready answer is exported under `name`."""

    def register(function: Section) -> Section:
        _sections[name] = function
        return function

    return register


def everything_about(user: User) -> dict[str, Any]:
    autodiscover_modules("export")
    return {name: read(user) for name, read in _sections.items()}
