import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from chinchon_site.core import jobs

# Re-entrant, as on_commit callbacks run while it is held.
_sqlite_writer = threading.RLock()

# Rows written in one transaction, which takes a few milliseconds.
BATCH = 200


@contextmanager
def write_transaction() -> Iterator[None]:
    """A transaction that will write. Inside another, it is a savepoint.

    SQLite's own lock makes writers poll and sleep; queueing here is quicker and fair.
    """
    queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _sqlite_writer if queue else nullcontext(), transaction.atomic():
        yield


def lock_name(name: str) -> None:
    """Locks a name that has no row to lock yet, until the write transaction ends."""
    if connection.vendor == "postgresql":  # SQLite has one writer at a time.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [name])


def delete_batch(rows: QuerySet[Any]) -> bool:
    """Deletes some of them, and says whether more may be left."""
    keys = list(rows.order_by().values_list("pk", flat=True)[:BATCH])
    if keys:
        with write_transaction():
            rows.filter(pk__in=keys).delete()
    return len(keys) == BATCH


def delete_in_batches(rows: QuerySet[Any]) -> None:
    repeat(lambda: delete_batch(rows))


def repeat(batch: Callable[[], bool], pause: float = 1) -> None:
    """Calls `batch` until it returns false. Call this outside a transaction.

    After each batch it waits `pause` times as long as the batch took, so that moves get the lock.
    """
    while True:
        began = time.monotonic()
        if not batch():
            return
        if jobs.stopping.wait(pause * (time.monotonic() - began)):
            raise jobs.Interrupted
