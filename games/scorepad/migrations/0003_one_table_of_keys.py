import re
from hashlib import sha256
from itertools import islice

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def unquoted(key: str) -> str:
    """Release 0.2 stored a key with its quotes."""
    return re.sub(r"\\(.)", r"\1", key[1:-1]) if re.fullmatch(r'".+"', key) else key


def keep_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Copies the keys that still hold to the table of `accounts`, which keeps 60 bits of a hash."""
    database, UsedKey = schema_editor.connection.alias, apps.get_model("accounts", "UsedKey")
    keyed = apps.get_model("scorepad", "Hand").objects.using(database).exclude(request_key="")
    keys = (
        UsedKey(
            owner=f"scorepad.{hand.pad_id}",
            key=int(sha256(unquoted(hand.request_key).encode()).hexdigest()[:15], 16),
            request=int(hand.request_hash[:15], 16),
        )
        for hand in keyed.iterator()
    )
    while batch := list(islice(keys, 1000)):
        UsedKey.objects.using(database).bulk_create(batch, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_one_table_of_keys"),
        ("scorepad", "0002_pad_not_taken"),
    ]

    operations = [
        migrations.RunPython(keep_keys, migrations.RunPython.noop),
        migrations.RemoveConstraint(
            model_name="hand",
            name="one_hand_a_request_key",
        ),
        migrations.RemoveField(
            model_name="hand",
            name="request_hash",
        ),
    ]
