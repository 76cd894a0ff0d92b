"""Which programs listen to their notifications, by a socket or a waiting call, in any process.

Each web process renews the leases of its listeners, all under one cache key. When two processes
write at once, one write may be lost. That is harmless, because a lease lasts for several renewals.
"""

import time

from django.core.cache import cache

from accounts.models import User
from accounts.notifications import inbox

NOTED_EVERY_SECONDS = 3
LEASE_SECONDS = 15
KEY = "programs:listening"
BATCH = 500

# Cached while an account listens in this process, so that it is queried only once.
_is_program: dict[int, bool] = {}


def listening() -> set[int]:
    return set(_leases())


def note_listeners() -> None:
    here = inbox.listeners()
    for gone in _is_program.keys() - here:
        del _is_program[gone]
    new = list(here - _is_program.keys())
    for start in range(0, len(new), BATCH):
        accounts = User.objects.filter(pk__in=new[start : start + BATCH])
        _is_program.update(accounts.values_list("pk", "is_program"))
    if programs := [pk for pk, is_program in _is_program.items() if is_program]:
        renewed = dict.fromkeys(programs, time.time() + LEASE_SECONDS)
        cache.set(KEY, _leases() | renewed, LEASE_SECONDS)


def _leases() -> dict[int, float]:
    now = time.time()
    return {pk: end for pk, end in (cache.get(KEY) or {}).items() if end > now}
