from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from chinchon_site.operations.backups import back_up


class Command(BaseCommand):
    help = "Copies the whole site to one file, also while it is serving. The file holds secrets."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "path",
            nargs="?",
            default=f"{settings.DATA_DIR}/backups/",
            help="a new file, or a folder, which is made if it ends in /; "
            "default: backups/ in the data folder",
        )

    def handle(self, *args: Any, path: str, **options: Any) -> None:
        target = Path(path)
        if path.endswith("/"):
            _make_folder(target)
        if target.is_dir():
            target /= f"chinchon-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
        back_up(target)
        self.stdout.write(f"The backup is in {target}")


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(f"Cannot write in {folder}: {error.strerror}.") from None
