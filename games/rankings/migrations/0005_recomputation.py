from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rankings", "0004_index_dotless_i"),
    ]

    operations = [
        migrations.CreateModel(
            name="Recomputation",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False),
                ),
                ("run", models.UUIDField(help_text="Only this run may write.", null=True)),
                (
                    "due_at",
                    models.DateTimeField(
                        help_text="When the job takes it up. A run keeps putting it off."
                    ),
                ),
            ],
        ),
    ]
