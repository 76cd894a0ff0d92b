import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction

# Re-entrant, as on_commit callbacks run while it is held.
_sqlite_writer = threading.RLock()


@contextmanager
def write_transaction() -> Iterator[None]:
    """A transaction that will write. Inside another, it is a savepoint.

    SQLite's own lock makes writers poll and sleep; queueing here is quicker and fair.
    """
    queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _sqlite_writer if queue else nullcontext(), transaction.atomic():
        yield
