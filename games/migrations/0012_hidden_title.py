from typing import Any

from django.db import migrations, models
from django.db.models import F


def hide(apps: Any, schema_editor: Any) -> None:
    """The titles of those who are suspended already."""
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    theirs = games.filter(private=False, titled_by__is_active=False, titled_by__closed_at=None)
    theirs.update(hidden_title=F("title"), title="")


def show(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    games.exclude(hidden_title="").update(title=F("hidden_title"))


class Migration(migrations.Migration):
    dependencies = [("games", "0011_hands_at_once"), ("accounts", "0012_guest_address")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="hidden_title",
            field=models.CharField(db_default="", default="", max_length=60),
        ),
        migrations.RunPython(hide, show),
    ]
