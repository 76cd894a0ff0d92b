from typing import Any

from django.db import migrations

from accounts.names import look_key


def key_looks(apps: Any, editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    for pk, name, old_key in list(users.values_list("pk", "username", "look_key")):
        if (key := look_key(name)) != old_key:
            users.filter(pk=pk).update(look_key=key)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_token_device")]

    operations = [migrations.RunPython(key_looks, migrations.RunPython.noop)]
