"""Jobs on Celery. A message says only which job to run: what is due is in the database."""

import logging
import threading
import time
from collections import defaultdict
from datetime import UTC, datetime
from typing import Any

from celery import Celery
from celery.beat import Scheduler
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
    broker_connection_max_retries=None,
    broker_channel_error_retry=True,
    task_ignore_result=True,
    task_publish_retry=False,
    worker_enable_remote_control=False,
    # A message never waits behind a running job: see run_job.
    worker_prefetch_multiplier=0,
    worker_enable_prefetch_count_reduction=False,
    # Our tasks are acknowledged on arrival, so this only silences a warning.
    worker_cancel_long_running_tasks_on_connection_loss=True,
    beat_scheduler=f"{__name__}:BoundedScheduler",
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


_lock = threading.Lock()
_runs_asked: defaultdict[str, int] = defaultdict(int)


@app.task(name="run_job")  # type: ignore[untyped-decorator]
def run_job(name: str) -> None:
    """A job takes one thread at most, so that a slow one leaves the others theirs.

    If it is requested while it is running, it runs once more afterwards.
    """
    with _lock:
        _runs_asked[name] += 1
        if _runs_asked[name] > 1:
            return
    answered = 1
    while answered and not jobs.stopping.is_set():
        JOBS[name].run_safely()
        with _lock:
            answered = _runs_asked[name] = _runs_asked[name] - answered


class Sender:
    """Puts jobs on their queues from a thread of its own, so that no caller waits for Redis."""

    def __init__(self) -> None:
        self._wanted: set[Job] = set()
        self._wakeup = threading.Event()
        threading.Thread(target=self._run, name="sender", daemon=True).start()

    def wake(self, job: Job) -> None:
        self._wanted.add(job)
        self._wakeup.set()

    def _run(self) -> None:
        failing = False
        while self._wakeup.wait():
            self._wakeup.clear()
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


class BoundedScheduler(Scheduler):  # type: ignore[misc]
    """Beat, with at most one message waiting for each job. Several may run at once.

    Stock beat fails the test in which the workers are killed: only a worker discards a message
    whose `expires` has passed, so they pile up in Redis.
    """

    producer = None
    max_interval = 1

    def setup_schedule(self) -> None:
        self._sender = Sender()
        self.merge_inplace(self.app.conf.beat_schedule)

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        self._sender.wake(JOBS[entry.name])
