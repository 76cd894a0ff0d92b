from typing import Any

from django.db import migrations


def name_origins(apps: Any, editor: Any) -> None:
    for kind in ("challenge", "rematch"):
        apps.get_model("games", "Game").objects.filter(reservations__kind=kind).update(origin=kind)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_origins")]
    operations = [migrations.RunPython(name_origins)]
