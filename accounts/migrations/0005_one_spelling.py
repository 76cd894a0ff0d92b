from typing import Any

from django.db import migrations

from accounts.addresses import as_stored
from accounts.names import look_key, name_key, search_key


def key_names(apps: Any, editor: Any) -> None:
    """An account whose new `name_key` is another's keeps the one that it has."""
    users = apps.get_model("accounts", "User").objects
    for pk, name, old_key in list(users.order_by("pk").values_list("pk", "username", "name_key")):
        key = name_key(name)
        if key != old_key and users.filter(name_key=key).exists():
            key = old_key
        users.filter(pk=pk).update(
            name_key=key, search_key=search_key(name), look_key=look_key(name)
        )


def respell_addresses(apps: Any, editor: Any) -> None:
    """An address stays as it is where its other spelling is in use."""
    users = apps.get_model("accounts", "User").objects
    addresses = apps.get_model("account", "EmailAddress").objects
    for pk, user, old, verified in list(addresses.values_list("pk", "user", "email", "verified")):
        if (new := as_stored(old)) == old:
            continue
        twins = addresses.filter(email=new)
        if twins.filter(user=user).exists() or (verified and twins.filter(verified=True).exists()):
            continue
        addresses.filter(pk=pk).update(email=new)
        users.filter(pk=user, email=old).update(email=new)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_look_alikes"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]

    operations = [
        migrations.RunPython(key_names, migrations.RunPython.noop),
        migrations.RunPython(respell_addresses, migrations.RunPython.noop),
    ]
