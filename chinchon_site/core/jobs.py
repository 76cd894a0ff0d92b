"""Background work. A job is a plain function that finds what is due in the database.

It must be safe to run twice and in two processes at once. A feature declares its own in `jobs.py`.
"""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from django.core.cache import cache
from django.db import InterfaceError, OperationalError, close_old_connections, transaction
from django.db.models import QuerySet
from django.db.models.expressions import Combinable
from django.utils import timezone

from chinchon_site.core import features

logger = logging.getLogger(__name__)

# Queues never wait for each other. `web` jobs run in every web process, never on a worker.
Queue = Literal["web", "clock", "bots", "deliveries", "slow"]

BATCH = 100
ROUNDS = 50
POSTPONEMENT = timedelta(seconds=30)

# Set when the process has been asked to stop. What a job leaves undone is still due.
stopping = threading.Event()


class Interrupted(BaseException):
    """Ends a job because its process is stopping, which is no fault of the row in hand."""


@dataclass(frozen=True)
class Job:
    name: str
    run: Callable[[], None]
    every_seconds: float
    queue: Queue

    def run_safely(self) -> None:
        _trying_since.setdefault(self.name, time.monotonic())
        try:
            self.run()
            self.record_success()
        except Interrupted:
            pass
        except (OperationalError, InterfaceError) as error:
            logger.error("The job %s could not use the database: %s", self.name, error)
        except Exception:
            logger.exception("The job %s failed", self.name)
        finally:
            close_old_connections()

    def record_success(self) -> None:
        """A job that may never run out of work calls this as it goes."""
        _trying_since.pop(self.name, None)
        cache.set(f"job:{self.name}", time.time(), None)

    def seconds_since_success(self) -> float | None:
        """In any process that shares the cache."""
        finished: float | None = cache.get(f"job:{self.name}")
        return None if finished is None else max(0, time.time() - finished)

    def seconds_stuck(self) -> float:
        """How long this process has been trying to run it without success."""
        now = time.monotonic()
        return now - _trying_since.get(self.name, now)


_jobs: dict[str, Job] = {}
_trying_since: dict[str, float] = {}
_wakers: list[Callable[[Job], None]] = []


def job(*, every_seconds: float, queue: Queue) -> Callable[[Callable[[], None]], Job]:
    def register(function: Callable[[], None]) -> Job:
        declared = _jobs[function.__name__] = Job(function.__name__, function, every_seconds, queue)
        return declared

    return register


def discover() -> list[Job]:
    features.load("jobs")
    return list(_jobs.values())


def wake_with(waker: Callable[[Job], None]) -> None:
    _wakers[:] = [waker]


def wake(name: str) -> None:
    """Runs a job as soon as this transaction commits. If that fails, its schedule catches up."""
    for waker in _wakers:
        transaction.on_commit(lambda waker=waker: waker(_jobs[name]), robust=True)  # type: ignore[misc]


def handle_due(
    rows: QuerySet[Any], column: str, handle: Callable[[Any], None], until: datetime | None = None
) -> None:
    """Calls `handle(primary key)` for each row whose `column` has passed, oldest first.

    `handle` rechecks under a lock and moves or clears the column. A row that raises is postponed.
    """
    due = rows.filter(**{f"{column}__lte": until or timezone.now()})
    handled: set[Any] = set()
    while batch := [
        key
        for key in due.order_by(column).values_list("pk", flat=True)[:BATCH]
        if key not in handled
    ]:
        handled.update(batch)
        for key in batch:
            _handle_one(due, column, handle, key)


def handle_in_turns(
    rows: QuerySet[Any], column: str, handle: Callable[[Any, bool], None], caller: Combinable
) -> bool:
    """Like `handle_due`, but a round takes one row of each `caller`, so none waits for many.

    `handle` is also told whether it may take a long step: it may not for a caller with several
    rows, while others wait. A row that falls due again is handled again. It returns true if it
    stopped with work left.
    """
    tried: set[tuple[Any, datetime]] = set()
    served: set[Any] = set()
    for _ in range(ROUNDS):
        due = rows.filter(**{f"{column}__lte": timezone.now()})
        waiting: dict[Any, list[tuple[Any, datetime]]] = {}
        for key, moment, who in due.order_by(column).values_list("pk", column, caller):
            if (key, moment) not in tried:
                waiting.setdefault(who, []).append((key, moment))
        if not waiting:
            return False
        # Those who had no turn in the last round go first.
        for who in sorted(waiting, key=served.__contains__):
            oldest, *others = waiting[who]
            _handle_one(due, column, handle, oldest[0], not others or len(waiting) == 1)
            tried.add(oldest)
        served = set(waiting)
    return True


def _handle_one(
    due: QuerySet[Any], column: str, handle: Callable[..., None], key: Any, *more: Any
) -> None:
    if stopping.is_set():
        raise Interrupted
    try:
        handle(key, *more)
    except (OperationalError, InterfaceError) as error:
        # A lost connection or a deadlock is not the row's fault: it stays due.
        logger.error("Left %s of %s %s: %s", column, due.model.__name__, key, error)
    except Exception:
        logger.exception("Postponed %s of %s %s", column, due.model.__name__, key)
        due.filter(pk=key).update(**{column: timezone.now() + POSTPONEMENT})
