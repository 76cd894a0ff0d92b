from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from chinchon_site.operations import versions


class CeleryCommand(BaseCommand):
    requires_system_checks = []

    def celery_app(self) -> Any:
        if not settings.REDIS_URL:
            raise CommandError(
                "REDIS_URL is not set. Without Redis, `chinchon serve` runs every job itself."
            )
        versions.require_redis()
        from celery.signals import setup_logging

        from chinchon_site.celery import app

        # With a receiver here, Celery leaves the site's logging as it is.
        setup_logging.connect(lambda **_: None, weak=False)
        return app
