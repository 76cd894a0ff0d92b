"""Makes all of a site's processes use the same keys and address, on whatever machine they run.

A value that the environment does not set is generated once and stored in the database. For one
that it does set, only a hash is stored, so that a process with a different value can be stopped.
"""

import os
import time
from datetime import datetime

from django.conf import settings
from django.core.management import CommandError

from chinchon_site.core.text import digest
from chinchon_site.models import SharedSetting
from games.clocks.uptime import BEAT_SECONDS
from games.models import Heartbeat

VARIABLES = {
    "SECRET_KEY": "CHINCHON_SECRET_KEY",
    "PUSH_KEY": "CHINCHON_PUSH_KEY",
    "SITE_URL": "CHINCHON_URL",
}
WATCH_SECONDS = 4 * BEAT_SECONDS


def agree_as_web_process() -> None:
    """A web process may change a setting, but only while no other is serving."""
    stored = SharedSetting.objects.in_bulk()
    for name in VARIABLES:
        own, shared = _own(name), stored.get(name)
        if shared and _differ(own, shared):
            # A forgotten variable must not replace a key: sessions and subscriptions would end.
            forgotten_key = not own.given and name != "SITE_URL"
            if forgotten_key or is_being_served():
                raise _disagreement(name)
        elif shared and not own.given and name != "SITE_URL":
            setattr(settings, name, shared.value)
            continue
        own.save()


def agree_as_worker() -> None:
    for shared in SharedSetting.objects.filter(name__in=VARIABLES):
        if _differ(_own(shared.name), shared):
            raise _disagreement(shared.name)
        if not shared.given:
            setattr(settings, shared.name, shared.value)


def is_being_served(seconds: float = WATCH_SECONDS) -> bool:
    """Waits to see the heartbeat change. Checking its age would need the clocks to agree."""
    before, end = last_beat(), time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(0.1)
        if last_beat() != before:
            return True
    return False


def last_beat() -> datetime | None:
    return Heartbeat.objects.values_list("at", flat=True).first()


def _own(name: str) -> SharedSetting:
    value, given = getattr(settings, name), bool(os.environ.get(VARIABLES[name]))
    return SharedSetting(name, digest(value) if given else value, given)


def _differ(own: SharedSetting, shared: SharedSetting) -> bool:
    if own.given:
        return own.value != (shared.value if shared.given else digest(shared.value))
    return shared.given


def _disagreement(name: str) -> CommandError:
    variable = VARIABLES[name]
    fault = "has another value" if os.environ.get(variable) else "is not set"
    return CommandError(
        f"{variable} {fault} here, unlike in the site's web processes. Give all processes the "
        "same. To change it, stop them all and start `chinchon serve` first, with the new value."
    )
