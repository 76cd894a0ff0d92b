from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def move_announcements(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    shared = apps.get_model("notifications", "Announcement").objects.using(database)
    for old in apps.get_model("contests", "Announcement").objects.using(database).order_by("pk"):
        details, link = {"contest": old.contest_id}, f"/contests/{old.contest_id}/"
        if old.type == "contest_return_match":
            details["invite"] = old.contest.invite
            link += f"?invite={old.contest.invite}"
        shared.create(
            type=old.type,
            about_id=old.about_id,
            details=details,
            link=link,
            told_up_to=old.told_up_to,
            due_at=old.due_at,
        )


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0003_one_table_of_keys"),
        ("notifications", "0011_shared_announcements"),
    ]

    operations = [
        migrations.RunPython(move_announcements, migrations.RunPython.noop),
        migrations.DeleteModel(
            name="Announcement",
        ),
    ]
