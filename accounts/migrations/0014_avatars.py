import secrets

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models.functions import Mod

import accounts.avatars

AVATARS = [
    "grandma",
    "grandpa",
    "lady",
    "gentleman",
    "dancer",
    "gaucho",
    "teacher",
    "sailor",
    "singer",
    "cook",
    "gardener",
    "woodsman",
    "painter",
    "student",
    "girl",
    "boy",
    "queen",
    "king",
    "page",
    "knight",
    "cat",
    "dog",
    "fox",
    "owl",
    "bull",
    "horse",
    "rooster",
    "capybara",
    "rabbit",
    "frog",
]


def draw_lots(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """One statement for each picture, however many accounts there are."""
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    open_accounts = users.filter(closed_at=None).annotate(lot=Mod("pk", len(AVATARS)))
    for lot, avatar in enumerate(secrets.SystemRandom().sample(AVATARS, len(AVATARS))):
        open_accounts.filter(lot=lot).update(avatar=avatar)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0013_sanctions"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="avatar",
            field=models.CharField(db_default="nobody", default="nobody", max_length=20),
        ),
        migrations.AlterField(
            model_name="user",
            name="avatar",
            field=models.CharField(
                db_default="nobody", default=accounts.avatars.random_avatar, max_length=20
            ),
        ),
        migrations.RunPython(draw_lots, migrations.RunPython.noop),
    ]
