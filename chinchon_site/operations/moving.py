"""A site that moves to PostgreSQL leaves its SQLite file behind, which nothing must use again."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from accounts.models import User
from chinchon_site.operations.data_dir import SQLITE_NAME, moved_marker, open_sqlite
from chinchon_site.operations.one_server import is_claimed

WAL_IN_THE_HEADER = b"\x02\x02"


def is_live_file(file: Path) -> bool:
    """Whether this is a site's own database and not a backup, which is never in WAL mode."""
    with file.open("rb") as header:
        return header.read(20)[18:] == WAL_IN_THE_HEADER


def mark_as_moved(file: Path) -> None:
    if not (marker := moved_marker(file)).exists():
        open_sqlite(file)
        try:
            marker.write_text("This site has moved to PostgreSQL.\n")
        except OSError as error:
            raise CommandError(
                f"The site is in PostgreSQL, but {marker} cannot be written: {error.strerror}. "
                f"Put {file} where no command will use it."
            ) from None


def mark_file_left_behind() -> None:
    """Marks the data folder's SQLite file as moved, if its accounts are now in PostgreSQL.

    A file that is still being served is left alone: the copy was only a rehearsal.
    """
    file = settings.DATA_DIR / SQLITE_NAME
    if not file.exists() or moved_marker(file).exists() or is_claimed(file):
        return
    try:
        with closing(sqlite3.connect(file)) as old:
            rows = old.execute(f"SELECT date_joined FROM {User._meta.db_table} LIMIT 100")
            joined = [datetime.fromisoformat(text).replace(tzinfo=UTC) for (text,) in rows]
    except sqlite3.DatabaseError:  # It holds no site.
        return
    if User.objects.filter(date_joined__in=joined).exists():
        mark_as_moved(file)
