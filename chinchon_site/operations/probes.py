"""/healthz: this process can take moves. /readyz: the whole site works.

Neither queries the database: a query could hang, and would not show that writes work. Instead they
check that this process's heartbeat job, which writes twice a second, is succeeding.
"""

import shutil
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from redis import RedisError

from chinchon_site.server.cache import redis_client
from games.clocks.jobs import heartbeat, sweep_deadlines

STUCK_BEAT_SECONDS = 2
STALE_SWEEP_SECONDS = 10
# The heartbeat rewrites one row, which can go on working on a disk with no room for a move.
LEAST_FREE_BYTES = 1024 * 1024


def health(request: HttpRequest) -> HttpResponse:
    if not _disk_has_room():
        return JsonResponse({"status": "disk full"}, status=503)
    if not _database_takes_writes():
        return JsonResponse({"status": "no database"}, status=503)
    return JsonResponse({"status": "ok"})


def readiness(request: HttpRequest) -> HttpResponse:
    found = checks()
    ready = all(found.values())
    answer = {name: "ok" if passed else "failing" for name, passed in found.items()}
    return JsonResponse(
        {"status": "ok" if ready else "failing", "checks": answer}, status=200 if ready else 503
    )


def checks() -> dict[str, bool]:
    found = {"database": _database_takes_writes(), "disk": _disk_has_room()}
    if settings.REDIS_URL:
        found["redis"] = _redis_answers()
    age = sweep_deadlines.seconds_since_success()
    return found | {"sweep": age is not None and age < STALE_SWEEP_SECONDS}


def _database_takes_writes() -> bool:
    return heartbeat.seconds_stuck() < STUCK_BEAT_SECONDS


def _disk_has_room() -> bool:
    on_sqlite = connection.vendor == "sqlite"
    folder = Path(connection.settings_dict["NAME"]).parent if on_sqlite else settings.DATA_DIR
    try:
        return shutil.disk_usage(folder).free >= LEAST_FREE_BYTES
    except OSError:
        return False


def _redis_answers() -> bool:
    try:
        return bool(redis_client().ping())
    except RedisError:
        return False
