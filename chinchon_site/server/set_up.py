"""Gets the database and the data folder ready. Any number of processes may do so at once."""

import fcntl
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from itertools import count

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, OperationalError, connection, connections
from django.db.migrations.executor import MigrationExecutor

from chinchon_site.models import SharedSetting
from chinchon_site.operations import checks, moving, one_server, versions
from chinchon_site.server import shared_settings
from chinchon_site.server.static_files import collect_if_changed

CONNECT_TIMEOUT_SECONDS = 15
ADVISORY_LOCK = int.from_bytes(b"chinchon")


def set_up_web_process() -> None:
    checks.require_mail_server()
    versions.require_redis()
    on_postgresql = connection.vendor == "postgresql"
    with sole_access():
        if on_postgresql:
            one_server.refuse_a_second_on_postgresql()
        migrate()
        shared_settings.agree_as_web_process()
        collect_if_changed()
        if on_postgresql:
            moving.mark_file_left_behind()
            one_server.claim_postgresql()


def set_up_worker() -> None:
    """Workers never migrate: one pointed at the wrong database must not make a site of it."""
    checks.require_mail_server()
    tries = count(1)
    while not _is_set_up():
        if next(tries) == 20:
            print("The worker is waiting for `chinchon serve` on its database.", file=sys.stderr)
        time.sleep(0.5)
    with sole_access():
        shared_settings.agree_as_worker()


def migrate() -> None:
    if has_migrations_to_apply():
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


@contextmanager
def sole_access() -> Iterator[None]:
    """Locks the data folder and the database against any other process that sets them up."""
    with _data_folder_lock():
        connect()
        try:
            with _postgresql_lock() if connection.vendor == "postgresql" else nullcontext():
                yield
        finally:
            connection.close()


@contextmanager
def _postgresql_lock() -> Iterator[None]:
    """A transaction-level lock, because behind PgBouncer a session lock outlives its client.

    It uses a second connection, so that migrations can commit one by one. Waiters poll instead of
    blocking, so that they do not use up PgBouncer's connections while the holder needs one.
    """
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder:
        holder.set_autocommit(False)
        with holder.cursor() as cursor:
            while True:
                cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [ADVISORY_LOCK])
                if cursor.fetchone()[0]:
                    break
                holder.rollback()
                time.sleep(0.1)
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield
        holder.rollback()


@contextmanager
def _data_folder_lock() -> Iterator[None]:
    with (settings.DATA_DIR / "set-up.lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def connect() -> None:
    versions.require_sqlite()
    end = time.monotonic() + CONNECT_TIMEOUT_SECONDS
    while True:
        try:
            return connection.ensure_connection()
        except OperationalError as error:
            if time.monotonic() > end:
                raise CommandError(f"Cannot reach the database of DATABASE_URL: {error}") from None
            time.sleep(0.25)


def require_site() -> None:
    connect()
    if SharedSetting._meta.db_table not in connection.introspection.table_names():
        raise CommandError(
            "There is no site here. Check --data-dir, --full and DATABASE_URL, "
            "or run `chinchon serve` once to make one."
        )


def has_migrations_to_apply(alias: str = DEFAULT_DB_ALIAS) -> bool:
    executor = MigrationExecutor(connections[alias])
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _is_set_up() -> bool:
    connect()
    try:
        if has_migrations_to_apply() or not SharedSetting.objects.exists():
            return False
        # Without CHINCHON_URL, a worker takes the site's address from a running web process.
        return bool(settings.SITE_URL) or shared_settings.is_being_served()
    except DatabaseError:
        connection.close()
        return False
