from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.utils import timezone

from chinchon_site.operations.backups import back_up


class Command(BaseCommand):
    help = "Copies the whole site to one file, also while it is serving. The file holds secrets."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "path",
            nargs="?",
            type=Path,
            help="a new file, or a folder; default: backups/ in the data folder",
        )

    def handle(self, *args: Any, path: Path | None, **options: Any) -> None:
        if path is None:
            path = settings.DATA_DIR / "backups"
            path.mkdir(mode=0o700, exist_ok=True)
        if path.is_dir():
            path /= f"chinchon-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
        back_up(path)
        self.stdout.write(f"The backup is in {path}")
