from typing import Any

from django.db import migrations
from django.db.models import OuterRef


def find_authors(apps: Any, editor: Any) -> None:
    """Whoever sat down first. A tournament's tables bear its name, which no player wrote."""
    people = apps.get_model("games", "Seat").objects.filter(game=OuterRef("pk"), bot="")
    titled = apps.get_model("games", "Game").objects.exclude(title="").exclude(origin="tournament")
    titled.update(titled_by=people.order_by("pk").values("user")[:1])


class Migration(migrations.Migration):
    dependencies = [("games", "0008_titled_by")]
    operations = [migrations.RunPython(find_authors)]
