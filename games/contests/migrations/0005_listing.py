from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.utils import timezone


def unlist_the_suspended(apps: Any, schema_editor: Any) -> None:
    """A job takes them off the scoreboards. The results of guests stay as they were ranked."""
    entries = apps.get_model("contests", "Entry").objects
    entries.filter(user__is_active=False, user__closed_at=None).update(relist_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0004_shared_announcements"),
        ("games", "0011_hands_at_once"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Sighting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("browser", models.CharField(help_text="A keyed hash.", max_length=32)),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="by_guest",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="relist_at",
            field=models.DateTimeField(
                help_text="Set while it lags behind its account.", null=True
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="saw_deals",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="struck_out",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="suspended",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="scoreboard",
            name="removed",
            field=models.JSONField(default=list),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("relist_at__isnull", False)),
                fields=["relist_at"],
                name="entry_relist_at",
            ),
        ),
        migrations.AddField(
            model_name="sighting",
            name="contest",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sightings",
                to="contests.contest",
            ),
        ),
        migrations.AddConstraint(
            model_name="sighting",
            constraint=models.UniqueConstraint(fields=("contest", "browser"), name="sighted_once"),
        ),
        migrations.RunPython(unlist_the_suspended, migrations.RunPython.noop),
    ]
