"""Runs jobs inside the web process: a thread each, so that a slow one delays no other."""

import threading
from collections.abc import Iterable

from django.db import connections

from accounts.base.jobs import Job


class JobThreads:
    def __init__(self, jobs: Iterable[Job]) -> None:
        self._stopping = False
        self._alarms = {job: threading.Event() for job in jobs}
        self._threads = [
            threading.Thread(target=self._repeat, args=[job], name=job.name, daemon=True)
            for job in self._alarms
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def wake(self, job: Job) -> None:
        self._alarms[job].set()

    def stop(self) -> None:
        self._stopping = True
        for alarm in self._alarms.values():
            alarm.set()
        for thread in self._threads:
            thread.join(timeout=5)

    def _repeat(self, job: Job) -> None:
        alarm = self._alarms[job]
        while not self._stopping:
            alarm.clear()
            job.run_safely()
            if not self._stopping:
                alarm.wait(job.every_seconds)
        connections.close_all()
