"""/healthz: this process can take moves. /readyz: the whole site works."""

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from redis import RedisError

from chinchon_site.server.cache import redis_client
from games.clocks.jobs import sweep_deadlines

STALE_SWEEP_SECONDS = 10


def health(request: HttpRequest) -> HttpResponse:
    if not _database_answers():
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
    found = {"database": _database_answers()}
    if settings.REDIS_URL:
        found["redis"] = _redis_answers()
    age = sweep_deadlines.seconds_since_success()
    return found | {"sweep": age is not None and age < STALE_SWEEP_SECONDS}


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    return True


def _redis_answers() -> bool:
    try:
        return bool(redis_client().ping())
    except RedisError:
        return False
