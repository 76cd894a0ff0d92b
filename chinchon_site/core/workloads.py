"""What kind of work a request is. The server keeps each kind apart, so that moves come first.

A route declares `workloads` by method, and a page uses `@workload`. The rest is "other".
"""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from django.http import HttpRequest

View = TypeVar("View", bound=Callable[..., Any])

Workload = Literal[
    "play",  # Moves, orders, and opening and joining tables.
    "table",  # A game's view or events. It counts as play once the caller is known to have a seat.
    "passwords",
    # These two run in a child process, so they must not publish or wake a job.
    "history",  # Reads whose cost grows with a game, a player's past or the site.
    "downloads",  # The same, streamed.
    "probes",  # /healthz, /readyz and /metrics.
    "other",
]
SEATED = "chinchon.seated"


def workload(name: Workload, method: str = "GET") -> Callable[[View], View]:
    def declare(page: View) -> View:
        page.workloads = {method: name}  # type: ignore[attr-defined]
        return page

    return declare


def workload_of(view: Any, method: str) -> Workload:
    declared: dict[str, Workload] = getattr(getattr(view, "view_class", view), "workloads", {})
    return declared.get("GET" if method == "HEAD" else method, "other")


def note_seat(request: HttpRequest, seat: object) -> None:
    """Lets a "table" view tell the scheduler whether its caller has a seat in the game."""
    request.META[SEATED] = seat is not None
