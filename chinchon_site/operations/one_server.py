"""Refuses a second web process without Redis: it would see the first one's moves late."""

import fcntl
import os
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from chinchon_site.models import SharedSetting
from chinchon_site.server.shared_settings import WATCH_SECONDS, is_being_served, last_beat

# A SharedSetting about the web process that started last: `value` is the heartbeat that it found,
# and `given` is whether it has Redis.
LAST_START = "LAST_START"
# Time enough for a process to get from its claim to its first beat.
START_SECONDS = 30


def claim_sqlite() -> None:
    """Takes a lock that lasts until this process ends. With `lockf`, no child inherits it."""
    if connection.vendor != "sqlite":
        return
    database = connection.settings_dict["NAME"]
    try:
        file = os.open(_lock_file(database), os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        raise CommandError(f"Cannot write beside {database}: {error.strerror}.") from None
    if not _lock(file, fcntl.LOCK_SH if settings.REDIS_URL else fcntl.LOCK_EX):
        raise _taken(database, "--data-dir")


def is_claimed(database: Path) -> bool:
    """Whether another process serves that SQLite file."""
    if not os.access(_lock_file(database), os.W_OK):
        return False
    with _lock_file(database).open("a") as file:
        return not _lock(file.fileno(), fcntl.LOCK_EX)


def refuse_a_second_on_postgresql() -> None:
    """Uses the heartbeat, because a lock can outlive a dead machine or PgBouncer's client."""
    if SharedSetting._meta.db_table not in connection.introspection.table_names():
        return
    last = SharedSetting.objects.filter(name=LAST_START).first()
    if settings.REDIS_URL and (last is None or last.given):
        return
    is_starting = last is not None and last.value == str(last_beat())
    if is_being_served(START_SECONDS if is_starting else WATCH_SECONDS):
        raise _taken("this PostgreSQL database", "DATABASE_URL")


def claim_postgresql() -> None:
    """Call it under the same lock as `refuse_a_second_on_postgresql`."""
    SharedSetting(LAST_START, str(last_beat()), bool(settings.REDIS_URL)).save()


def _lock_file(database: Path) -> Path:
    return Path(f"{database.resolve()}-served")


def _lock(file: int, kind: int) -> bool:
    try:
        fcntl.lockf(file, kind | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def _taken(database: object, option: str) -> CommandError:
    return CommandError(
        f"Another `chinchon serve` is already running on {database}. "
        f"Stop it, choose another {option}, or set REDIS_URL for both."
    )
