from typing import Any

from chinchon_site.management.celery_command import CeleryCommand


class Command(CeleryCommand):
    help = "Tells the workers when each job is due. A second one, as a spare, does no harm."

    def handle(self, *args: Any, **options: Any) -> None:
        beat = self.celery_app().Beat(quiet=True, redirect_stdouts=False, socket_timeout=None)
        self.stdout.write("Beat is running.")
        self.stdout.flush()
        beat.run()
