from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def move_announcements(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    shared = apps.get_model("notifications", "Announcement").objects.using(database)
    waiting = apps.get_model("clubs", "Announcement").objects.using(database).order_by("pk")
    terms = {"turn": models.F("game__turn_seconds"), "starts_at": models.F("game__starts_at")}
    for old in waiting.annotate(**terms):
        is_for_later = old.starts_at is not None and old.starts_at > timezone.now()
        shared.create(
            type=old.type,
            game=old.game_id or "",
            about_id=old.author_id,
            details={"club": old.club_id},
            slow=old.game_id is None or old.turn >= 3600 or is_for_later,
            link=old.link,
            told_up_to=old.told_up_to,
            due_at=old.due_at,
        )


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
        ("games", "0006_evenings"),
        ("notifications", "0011_shared_announcements"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="links_due_at",
            field=models.DateTimeField(
                db_index=True,
                help_text="Set from a removal until its links have been renewed.",
                null=True,
            ),
        ),
        migrations.RunPython(move_announcements, migrations.RunPython.noop),
        migrations.DeleteModel(
            name="Announcement",
        ),
    ]
