from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from accounts.models import User
from chinchon_site.operations.backups import restore
from games.models import Game


class Command(BaseCommand):
    help = (
        "Loads a backup into a site that is stopped. To move a site to PostgreSQL, give it that "
        "site's chinchon.sqlite3, with DATABASE_URL set or with --full."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="erase what the site holds now")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        restore(file, replace=replace)
        self.stdout.write(f"Restored. Accounts: {User.objects.count()}. ", ending="")
        self.stdout.write(f"Games: {Game.objects.filter(part_of=None).count()}.")
