"""Without Redis, a second web process would hear of the first one's moves half a minute late."""

import fcntl
import os
import sys

from django.conf import settings
from django.core.management import CommandError
from django.db import connection


def claim_sqlite() -> None:
    """Lasts until this process ends, in whatever way. No child inherits a lock of `lockf`'s."""
    if connection.vendor != "sqlite":
        return
    database = connection.settings_dict["NAME"]
    try:
        file = os.open(f"{database}-served", os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        raise CommandError(f"Cannot write beside {database}: {error.strerror}.") from None
    try:
        fcntl.lockf(file, (fcntl.LOCK_SH if settings.REDIS_URL else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        taken = f"Another `chinchon serve` is already running on {database}"
        if not settings.REDIS_URL:
            raise CommandError(
                f"{taken}. Stop it, choose another --data-dir, or set REDIS_URL for both."
            ) from None
        print(f"{taken}, without REDIS_URL. Set it there too.", file=sys.stderr)
