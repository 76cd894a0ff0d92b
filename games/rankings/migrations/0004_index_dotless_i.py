from typing import Any

from django.db import migrations


def index_again(apps: Any, editor: Any) -> None:
    """The search key of a name with a Turkish dotless i now has an ordinary one."""
    ending = apps.get_model("rankings", "NameEnding")
    members = apps.get_model("accounts", "User").objects.filter(is_guest=False, closed_at=None)
    for user_id, key in members.filter(username__contains="\u0131").values_list("pk", "search_key"):
        ending.objects.filter(user_id=user_id).delete()
        ending.objects.bulk_create(
            ending(ending=key[start:].encode(), user_id=user_id) for start in range(len(key))
        )


class Migration(migrations.Migration):
    dependencies = [("rankings", "0003_index_names"), ("accounts", "0005_one_spelling")]

    operations = [migrations.RunPython(index_again, migrations.RunPython.noop)]
