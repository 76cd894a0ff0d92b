"""`wait=`: how a route asks the server to hold an empty answer back. See server/waiting.py."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter

from chinchon_site.core.rates import Account
from chinchon_site.core.refusals import Invalid

LONGEST_WAIT = 60
WAIT = OpenApiParameter(
    "wait",
    float,
    description=(
        "Holds an empty answer back until something follows `after`, for up to this many seconds "
        f"({LONGEST_WAIT} at most). Meanwhile the call counts as an open socket."
    ),
)
# Where the route leaves its `Wait`, in `request.META`.
WAITING = "chinchon.waiting"


class Wait(NamedTuple):
    seconds: float
    caller: Account | None
    topic: str
    # One small query, so that the whole request is not run again after each message.
    has_news: Callable[[], bool]


def read_wait(query: Mapping[str, Any]) -> float:
    text = str(query.get("wait", "")).strip() or "0"
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
        raise Invalid({"wait": [_("Give a number of seconds, 0 or more.")]})
    return min(float(text), LONGEST_WAIT)
