"""Runs jobs inside the web process: a thread each, so that a slow one delays no other."""

import threading
import time
from collections.abc import Iterable

from django.db import connections

from chinchon_site.core.jobs import Job, stopping
from chinchon_site.core.processes import kill_children

STOP_SECONDS = 5


def interrupt_jobs() -> None:
    """Asks this process's jobs to end, and ends its child processes."""
    stopping.set()
    kill_children()


class JobThreads:
    def __init__(self, jobs: Iterable[Job]) -> None:
        self._wakeups = {job: threading.Event() for job in jobs}
        self._threads = [
            threading.Thread(target=self._repeat, args=[job], name=job.name, daemon=True)
            for job in self._wakeups
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def wake(self, job: Job) -> None:
        self._wakeups[job].set()

    def stop(self) -> None:
        interrupt_jobs()
        for wakeup in self._wakeups.values():
            wakeup.set()
        end = time.monotonic() + STOP_SECONDS
        for thread in self._threads:
            thread.join(max(0, end - time.monotonic()))

    def _repeat(self, job: Job) -> None:
        wakeup = self._wakeups[job]
        while not stopping.is_set():
            wakeup.clear()
            job.run_safely()
            if not stopping.is_set():
                wakeup.wait(job.every_seconds)
        connections.close_all()
