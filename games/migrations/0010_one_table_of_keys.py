from hashlib import sha256
from itertools import islice

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def keep_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Copies the keys that still hold to the table of `accounts`, which keeps 60 bits of a hash."""
    database, UsedKey = schema_editor.connection.alias, apps.get_model("accounts", "UsedKey")
    held = apps.get_model("games", "UsedKey").objects.using(database)
    # Pages gave "page" as their request, and now give none.
    renamed = {sha256(b'"page"').hexdigest(): sha256(b"").hexdigest()}
    keys = (
        UsedKey(
            owner=str(old.user_id),
            key=int(old.key[:15], 16),
            request=int(renamed.get(old.request, old.request)[:15], 16),
            result=old.game_id,
            expires=int(old.expires_at.timestamp()),
        )
        for old in held.filter(expires_at__gt=timezone.now()).iterator()
    )
    while batch := list(islice(keys, 1000)):
        UsedKey.objects.using(database).bulk_create(batch, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_one_table_of_keys"),
        ("games", "0009_find_title_authors"),
    ]

    operations = [
        migrations.RunPython(keep_keys, migrations.RunPython.noop),
        migrations.DeleteModel(
            name="UsedKey",
        ),
    ]
