"""Jobs on Celery. A message says only which job to run: what is due is in the database."""

import logging
import threading
import time
from collections import defaultdict
from datetime import UTC, datetime
from typing import Any

from celery import Celery
from celery.beat import Scheduler
from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown
from django.conf import settings

from chinchon_site.core import jobs
from chinchon_site.core.jobs import Job
from chinchon_site.server.cache import redis_client

logger = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
JOBS = {job.name: job for job in jobs.discover() if job.queue != "web"}

# Celery's Django fix-up would open a database connection for every task.
app = Celery("chinchon", broker=settings.REDIS_URL, fixups=[])
app.conf.update(
    broker_transport_options={
        "socket_timeout": 5,
        "socket_connect_timeout": 2,
        "socket_keepalive": True,
        "max_retries": 0,
    },
    broker_channel_error_retry=True,
    task_ignore_result=True,
    task_publish_retry=False,
    worker_consumer=f"{__name__}:EagerConsumer",
    worker_enable_remote_control=False,
    # A message never waits behind a running job: see run_job.
    worker_prefetch_multiplier=0,
    worker_enable_prefetch_count_reduction=False,
    # It cancels none of ours, which are acknowledged on arrival. Celery warns unless it is set.
    worker_cancel_long_running_tasks_on_connection_loss=True,
    beat_scheduler=f"{__name__}:Ticks",
    beat_schedule={
        name: {
            "task": "run_job",
            "args": [name],
            "schedule": job.every_seconds,
            # Or a site that restarts often would never get to its hourly jobs.
            "last_run_at": datetime(2000, 1, 1, tzinfo=UTC),
        }
        for name, job in JOBS.items()
    },
)


def queue_of(job: Job) -> str:
    """Each job has a queue of its own, whose length tells whether a run is already waiting."""
    return f"chinchon.{job.queue}.{job.name}"


_turns = threading.Lock()
_runs_asked: defaultdict[str, int] = defaultdict(int)


@app.task(name="run_job")  # type: ignore[untyped-decorator]
def run_job(name: str) -> None:
    """A job takes one thread at most, so that a slow one leaves the others theirs.

    Asked for while it runs, it runs once more.
    """
    with _turns:
        _runs_asked[name] += 1
        if _runs_asked[name] > 1:
            return
    answered = 1
    while answered and not jobs.stopping.is_set():
        JOBS[name].run_safely()
        with _turns:
            answered = _runs_asked[name] = _runs_asked[name] - answered


class Sender:
    """Puts jobs on their queues from a thread of its own, so that no caller waits for Redis."""

    def __init__(self) -> None:
        self._wanted: set[Job] = set()
        self._alarm = threading.Event()
        threading.Thread(target=self._run, name="sender", daemon=True).start()

    def wake(self, job: Job) -> None:
        self._wanted.add(job)
        self._alarm.set()

    def _run(self) -> None:
        failing = False
        while self._alarm.wait():
            self._alarm.clear()
            while self._wanted:
                job = self._wanted.pop()
                try:
                    if not redis_client().llen(queue_of(job)):
                        run_job.apply_async([job.name], queue=queue_of(job))
                    failing = False
                except Exception as error:
                    if not failing:
                        logger.warning("Jobs cannot be queued, and will be tried again: %r", error)
                    failing = True
                    self._wanted.add(job)
                    time.sleep(RETRY_SECONDS)


class Ticks(Scheduler):  # type: ignore[misc]
    """Beat, with no state on disk. Several may run at once."""

    producer = None
    max_interval = 1

    def setup_schedule(self) -> None:
        self._sender = Sender()
        self.merge_inplace(self.app.conf.beat_schedule)

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        self._sender.wake(JOBS[entry.name])


class EagerConsumer(Consumer):  # type: ignore[misc]
    def ensure_connected(self, conn: Any) -> Any:
        """Celery's own pauses grow to 30 seconds, and deadlines would wait for them."""
        return conn.ensure_connection(
            interval_start=1, interval_step=0, interval_max=1, callback=maybe_shutdown
        )

    def on_connection_error_after_connected(self, exc: Exception) -> None:
        logger.warning("This worker lost Redis and is connecting again: %r", exc)
        super().on_connection_error_after_connected(exc)
