from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def look_again_at_wrong_winners(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The job then crowns the best of those who stayed."""
    database = schema_editor.connection.alias
    winners = apps.get_model("tournaments", "Entrant").objects.using(database).filter(won=True)
    suspended = winners.filter(withdrawn="gone", user__is_active=False, user__closed_at=None)
    suspended.update(withdrawn="suspended")
    wakeups = apps.get_model("tournaments", "Wakeup").objects.using(database)
    for winner in winners.filter(withdrawn__in=["removed", "suspended"]):
        wakeups.create(tournament_id=winner.tournament_id, due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="pairing",
            name="absent",
            field=models.JSONField(
                default=list, help_text="Those players who did not play it out."
            ),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="withdrawn",
            field=models.CharField(
                blank=True,
                choices=[
                    ("left", "Left"),
                    ("removed", "Removed"),
                    ("suspended", "Suspended"),
                    ("gone", "Gone"),
                    ("barred", "Barred"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="ruling",
            name="kind",
            field=models.CharField(
                choices=[
                    ("removal", "Removal"),
                    ("walkover", "Walkover"),
                    ("correction", "Correction"),
                    ("pad_correction", "Pad Correction"),
                    ("pad_not_taken", "Pad Not Taken"),
                    ("cancellation", "Cancellation"),
                ],
                max_length=16,
            ),
        ),
        migrations.RunPython(look_again_at_wrong_winners, migrations.RunPython.noop),
    ]
