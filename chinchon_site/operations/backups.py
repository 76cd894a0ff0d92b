"""A backup is one SQLite file, whichever database the site uses, and restores into either."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, connections
from django.db.migrations.loader import MigrationLoader

from accounts.models import User
from chinchon_site.operations import moving
from chinchon_site.operations.data_dir import refuse_if_moved
from chinchon_site.operations.one_server import is_claimed
from chinchon_site.operations.processes import chinchon_command
from chinchon_site.operations.tables import copy_tables
from chinchon_site.server import set_up, shared_settings
from games.models import Game

FILE = "backup"
# A backup that filled the disk would stop the moves.
SPARE_BYTES = 100_000_000


def back_up(target: Path) -> None:
    """Safe while the site is serving. The file appears only once it is whole and checked."""
    if target.exists():
        raise CommandError(f"{target} is already there. Choose another name.")
    set_up.require_site()
    with _draft_in(target.parent) as draft:
        _require_room(target.parent)
        if connection.vendor == "sqlite":
            _copy_file(Path(connection.settings_dict["NAME"]), draft)
        elif set_up.has_migrations_to_apply() or _unknown_migrations("default"):
            raise CommandError("Make the backup with the release that last served this database.")
        else:
            _migrate_file(draft)
            with _opened(draft):
                copy_tables("default", FILE)
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")  # So that it is one file.
        try:
            _check(draft)
        except sqlite3.DatabaseError as error:
            raise CommandError(f"The copy is damaged, so the database may be: {error}.") from None
        draft.rename(target)


def restore(source: Path, *, replace: bool) -> None:
    """The backup may come from an earlier release. A restore that fails changes no row."""
    if not source.is_file():
        raise CommandError(f"There is no file {source}.")
    refuse_if_moved(source)
    to_postgresql = connection.vendor == "postgresql"
    if to_postgresql and is_claimed(source):
        raise CommandError(f"{source} is being served. Stop it first, or later moves will be lost.")
    with _draft_in(settings.DATA_DIR) as draft:
        _read_backup(source, draft)
        with set_up.sole_access():
            set_up.migrate()
            if User.objects.exists() and not replace:
                raise CommandError("This site has accounts. --replace would erase all its data.")
            if shared_settings.is_being_served():
                raise CommandError("This site is being served. Stop it first.")
            with _opened(draft):
                copy_tables(FILE, "default")
    if to_postgresql:
        if moving.is_live_file(source):
            moving.mark_as_moved(source)
        moving.mark_file_left_behind()


def _require_room(folder: Path) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            if connection.vendor == "sqlite"
            else "SELECT pg_database_size(current_database())"
        )
        needed = cursor.fetchone()[0] + SPARE_BYTES
    if (free := shutil.disk_usage(folder).free) < needed:
        raise CommandError(f"{folder} has {free // 10**6} MB free, and needs {needed // 10**6}.")


def _check(file: Path) -> None:
    """Reads every page of it. A backup and a restore both insist on this."""
    with closing(sqlite3.connect(file)) as copy:
        copy.execute(f"SELECT 1 FROM {Game._meta.db_table}")
        if (verdict := copy.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(" ".join(verdict.split()))


def _read_backup(source: Path, draft: Path) -> None:
    try:
        _copy_file(source, draft)
        _check(draft)
    except sqlite3.DatabaseError as error:
        raise CommandError(f"{source} is damaged, or is not a site's backup: {error}.") from None
    with _opened(draft):
        if _unknown_migrations(FILE):
            raise CommandError(f"{source} comes from a later release. Upgrade first.")
        outdated = set_up.has_migrations_to_apply(FILE)
    if outdated:
        _migrate_file(draft)


def _copy_file(source: Path, target: Path) -> None:
    """SQLite's own copy sees one instant, and includes what is still in the write-ahead log."""
    with (
        closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        original.backup(copy)


def _migrate_file(file: Path) -> None:
    # In a process where it is the only database, so that no migration can touch the site's own.
    command, environment = chinchon_command("migrate", "--verbosity=0", "--skip-checks")
    environment |= {"CHINCHON_DATA_DIR": str(file.parent), "DATABASE_URL": f"sqlite:///{file.name}"}
    if subprocess.run(command, env=environment).returncode:
        raise CommandError("The backup's tables could not be brought up to date.")


def _unknown_migrations(alias: str) -> bool:
    loader = MigrationLoader(connections[alias])
    replaced = {key for squash in loader.disk_migrations.values() for key in squash.replaces}
    return bool({*loader.applied_migrations} - {*loader.disk_migrations} - replaced)


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(prefix=".backup-", dir=folder) as workspace:
            draft = Path(os.path.realpath(workspace), "draft.sqlite3")
            draft.touch(mode=0o600)
            yield draft
    except (OSError, sqlite3.OperationalError) as error:
        raise CommandError(f"Cannot write in {folder}: {error}") from None


@contextmanager
def _opened(file: Path) -> Iterator[None]:
    """Makes the file a database of Django's, under the alias FILE."""
    described = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(file)}}
    connections.settings[FILE] = connections.configure_settings(described)["default"]
    try:
        yield
    finally:
        connections[FILE].close()
        del connections[FILE], connections.settings[FILE]
