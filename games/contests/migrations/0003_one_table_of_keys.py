from datetime import timedelta
from hashlib import sha256

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def keep_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Copies the keys that still hold to the table of `accounts`, which keeps 60 bits of a hash."""
    database, UsedKey = schema_editor.connection.alias, apps.get_model("accounts", "UsedKey")
    day = timedelta(days=1)
    keyed = apps.get_model("contests", "Contest").objects.using(database).exclude(request="")
    keys = [
        UsedKey(
            owner=str(old.opener_id),
            key=int(old.request[:15], 16),
            request=int(sha256(b"").hexdigest()[:15], 16),
            result=old.pk,
            expires=int((old.created_at + day).timestamp()),
        )
        for old in keyed.filter(created_at__gt=timezone.now() - day)
    ]
    UsedKey.objects.using(database).bulk_create(keys, 1000, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_one_table_of_keys"),
        ("contests", "0002_finishing_after_midnight"),
    ]

    operations = [
        migrations.RunPython(keep_keys, migrations.RunPython.noop),
        migrations.RemoveField(
            model_name="contest",
            name="request",
        ),
    ]
