from typing import Any

from django.db import migrations


def index_names(apps: Any, editor: Any) -> None:
    ending = apps.get_model("rankings", "NameEnding")
    members = apps.get_model("accounts", "User").objects.filter(is_guest=False, closed_at=None)
    for user_id, key in members.values_list("pk", "search_key").iterator():
        ending.objects.bulk_create(
            ending(ending=key[start:].encode(), user_id=user_id) for start in range(len(key))
        )


class Migration(migrations.Migration):
    dependencies = [("rankings", "0002_name_endings")]

    operations = [migrations.RunPython(index_names, migrations.RunPython.noop)]
