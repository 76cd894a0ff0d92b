from datetime import timedelta
from typing import Any

from django.db import migrations, models
from django.db.models import F
from django.utils import timezone


def give_time_to_finish(apps: Any, schema_editor: Any) -> None:
    """The daily deals under way close half an hour after midnight, as later ones will."""
    contests, entries = (apps.get_model("contests", name).objects for name in ("Contest", "Entry"))
    half_an_hour = timedelta(minutes=30)
    running = contests.filter(kind="daily", closes_at__gt=timezone.now())
    entries.filter(contest__in=running).update(ends_at=F("ends_at") + half_an_hour)
    later = F("closes_at") + half_an_hour
    running.update(closes_at=later, closing_due_at=later)


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="played_twice",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="A later game, as a guest or not, was dropped.",
            ),
        ),
        migrations.AlterField(
            model_name="contest",
            name="bots_due_at",
            field=models.DateTimeField(
                help_text="From the first entry until they play.", null=True
            ),
        ),
        migrations.RunPython(give_time_to_finish, migrations.RunPython.noop),
    ]
