import asyncio
import threading
import warnings
from argparse import ArgumentParser
from typing import Any, get_args

from celery.exceptions import SecurityWarning
from celery.signals import worker_ready, worker_shutting_down
from django.conf import settings

from chinchon_site.core import jobs, pubsub
from chinchon_site.management.celery_command import CeleryCommand
from chinchon_site.server.job_threads import interrupt_jobs
from chinchon_site.server.relay import Relay
from chinchon_site.server.set_up import set_up_worker

QUEUES = [queue for queue in get_args(jobs.Queue) if queue != "web"]


class Command(CeleryCommand):
    help = "Runs the jobs of a site that has Redis: deadlines, bots, deliveries and the rest."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--queues", nargs="+", choices=QUEUES, default=QUEUES, help="default: all of them"
        )

    def handle(self, *args: Any, queues: list[str], **options: Any) -> None:
        app = self.celery_app()
        from chinchon_site.celery import JOBS, Sender, queue_of

        set_up_worker()
        _publish_through_redis()
        sender = Sender()
        jobs.wake_with(lambda job: None if job.queue == "web" else sender.wake(job))
        worker_shutting_down.connect(lambda **_: interrupt_jobs(), weak=False)
        worker_ready.connect(lambda **_: self._announce(queues), weak=False)
        # Celery's warning is about unpickling tasks as root, and these are JSON.
        warnings.simplefilter("ignore", SecurityWarning)
        own = [queue_of(job) for job in JOBS.values() if job.queue in queues]
        worker = app.Worker(
            queues=own,
            pool_cls="threads",
            concurrency=len(own) + 1,  # One is always free to note that a busy job is wanted again.
            quiet=True,
            redirect_stdouts=False,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )
        worker.start()
        raise SystemExit(worker.exitcode)

    def _announce(self, queues: list[str]) -> None:
        self.stdout.write(f"The worker is ready for: {', '.join(queues)}.")
        if settings.MAIL_DIR and "deliveries" in queues:
            self.stdout.write(f"EMAIL_URL is not set, so its mail goes to {settings.MAIL_DIR}.")
        self.stdout.flush()


def _publish_through_redis() -> None:
    loop = asyncio.new_event_loop()
    relay = Relay(loop)
    pubsub.relay_with(relay.send)
    threading.Thread(
        target=lambda: loop.run_until_complete(relay.run()), name="relay", daemon=True
    ).start()
