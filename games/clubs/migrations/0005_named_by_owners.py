from typing import Any

from django.db import migrations
from django.db.models import OuterRef


def credit_owners(apps: Any, schema_editor: Any) -> None:
    """Who named a club was not stored, and its owner is the likeliest."""
    owner = apps.get_model("clubs", "Member").objects.filter(club=OuterRef("pk"), role="owner")
    clubs = apps.get_model("clubs", "Club").objects.using(schema_editor.connection.alias)
    clubs.update(named_by=owner.values("user"))


class Migration(migrations.Migration):
    dependencies = [("clubs", "0004_named_by")]

    operations = [migrations.RunPython(credit_owners, migrations.RunPython.noop)]
