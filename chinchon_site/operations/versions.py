"""Stops with a plain message at a SQLite or a Redis that cannot be used. Django checks the rest."""

import sqlite3
from importlib import import_module

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

OLDEST_SQLITE = (3, 35)  # A move uses RETURNING.
OLDEST_REDIS = 6  # Its client speaks RESP3.


def require_sqlite() -> None:
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise CommandError(
            f"Chinchón needs SQLite {OLDEST_SQLITE[0]}.{OLDEST_SQLITE[1]} or later, and this "
            f"Python has {sqlite3.sqlite_version}. Use a newer one, or PostgreSQL."
        )


def require_redis() -> None:
    """A Redis that is down, or hides its version, does not stop the site."""
    if not settings.REDIS_URL:
        return
    _require_celerys_transport()
    once = {"socket_timeout": 1, "socket_connect_timeout": 1, "retry": Retry(NoBackoff(), 0)}
    try:
        # In the old protocol, or an old Redis would refuse the greeting.
        with Redis.from_url(settings.REDIS_URL, protocol=2, **once) as client:
            version = str(client.info("server").get("redis_version", ""))
    except RedisError:
        return
    major = version.partition(".")[0]
    if major.isdecimal() and int(major) < OLDEST_REDIS:
        raise CommandError(
            f"Chinchón needs Redis {OLDEST_REDIS} or later, and REDIS_URL leads to {version}."
        )


def _require_celerys_transport() -> None:
    """Celery loads it only on first use, where a missing package would look like an outage."""
    try:
        import_module("kombu.transport.redis")
    except ImportError as error:
        raise CommandError(
            f"Celery cannot use Redis: {error}. Install Chinchón again, with its dependencies."
        ) from None
