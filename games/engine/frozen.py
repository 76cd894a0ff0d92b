"""Builds frozen dataclasses without their `__init__`, which makes a slow call for each field."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

Fields = ParamSpec("Fields")
Frozen = TypeVar("Frozen")


def made(kind: Callable[Fields, Frozen], /, *_: Fields.args, **fields: Fields.kwargs) -> Frozen:
    """As `kind(**fields)`, given every field, for a class with no slots."""
    new: Frozen = object.__new__(kind)  # type: ignore[arg-type]
    object.__setattr__(new, "__dict__", fields)
    return new


def changed(old: Frozen, /, **fields: Any) -> Frozen:
    """As `dataclasses.replace`, for a class with no slots."""
    new = object.__new__(type(old))
    object.__setattr__(new, "__dict__", old.__dict__ | fields)
    return new
