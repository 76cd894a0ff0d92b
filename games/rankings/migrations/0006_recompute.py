from typing import Any

from django.db import migrations
from django.utils import timezone


def ask_for_it(apps: Any, editor: Any) -> None:
    """The stored ratings come from another formula. A job rebuilds them once the site is up."""
    if apps.get_model("rankings", "Rating").objects.exists():
        apps.get_model("rankings", "Recomputation").objects.create(due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("rankings", "0005_recomputation")]

    operations = [migrations.RunPython(ask_for_it, migrations.RunPython.noop)]
