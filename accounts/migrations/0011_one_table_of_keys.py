from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0010_unicode_look_keys"),
    ]

    operations = [
        migrations.CreateModel(
            name="UsedKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "owner",
                    models.CharField(
                        help_text="An account's id, or a score pad's topic.", max_length=32
                    ),
                ),
                ("key", models.BigIntegerField(help_text="A hash.")),
                ("request", models.BigIntegerField(help_text="A hash.")),
                (
                    "result",
                    models.CharField(
                        help_text="The id of what the request created.", max_length=16
                    ),
                ),
                (
                    "expires",
                    models.BigIntegerField(db_index=True, help_text="In Unix time.", null=True),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("owner", "key"), name="one_use_of_a_key")
                ],
            },
        ),
    ]
