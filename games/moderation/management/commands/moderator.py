from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import User
from games.moderation import role


class Command(BaseCommand):
    help = "Makes a player a moderator, who works at /moderation/. It lists them all."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="?")
        parser.add_argument("--remove", action="store_true", help="Takes the role away.")

    def handle(self, name: str | None, remove: bool, **options: Any) -> None:
        if name:
            user = User.objects.named(name).filter(closed_at=None, is_guest=False).first()
            if user is None:
                raise CommandError(f"No member is called {name}. A guest must sign up first.")
            (user.groups.remove if remove else user.groups.add)(role.group())
        names = role.moderators().order_by("username").values_list("username", flat=True)
        self.stdout.write(f"Moderators, operators included: {', '.join(names) or 'none'}")
