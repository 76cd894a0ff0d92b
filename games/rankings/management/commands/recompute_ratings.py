from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from accounts.models import User
from chinchon_site.core.transactions import write_transaction
from games.rankings import recomputation
from games.rankings.models import Exclusion


class Command(BaseCommand):
    help = "Rebuilds every rating from the history of finished games."

    def add_arguments(self, parser: ArgumentParser) -> None:
        names: dict[str, Any] = {"nargs": "+", "action": "extend", "default": [], "metavar": "NAME"}
        parser.add_argument("--exclude", help="cheats whose games count for nobody", **names)
        parser.add_argument("--restore", help="excluded players to count again", **names)

    def handle(self, *args: Any, exclude: list[str], restore: list[str], **options: Any) -> None:
        with write_transaction():
            for name in exclude:
                Exclusion.objects.get_or_create(user=_named(name))
            Exclusion.objects.filter(user__in=[*map(_named, restore)]).delete()
            run = recomputation.begin()
        try:
            games = recomputation.recompute(run)
        except recomputation.Superseded:
            raise CommandError(
                "A later recomputation has taken over. It will finish, with these exclusions too."
            ) from None
        excluded = ", ".join(map(str, Exclusion.objects.select_related("user"))) or "nobody"
        self.stdout.write(f"Rated {games} games again. Excluded: {excluded}.")


def _named(name: str) -> User:
    if user := User.objects.named(name).first():
        return user
    raise CommandError(f"There is no player called {name!r}. Nothing was changed.")
