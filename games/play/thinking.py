"""Runs a bot's thinking where it holds up nobody's request."""

from collections.abc import Callable
from typing import Any, TypeVar

from chinchon_site.core.processes import ChildProcess

Result = TypeVar("Result")
TIMEOUT_SECONDS = 20
_processes = {pool: ChildProcess(TIMEOUT_SECONDS) for pool in ("moves", "reviews")}


def think(function: Callable[..., Result], *arguments: Any, pool: str = "moves") -> Result:
    """Calls a function that needs no Django, in that pool's process."""
    return _processes[pool].call(function, *arguments)
