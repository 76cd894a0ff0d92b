import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_rated_by_end"),
        ("review", "0002_pieces"),
    ]

    operations = [
        migrations.CreateModel(
            name="Precision",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="precision",
                        serialize=False,
                        to="games.seat",
                    ),
                ),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ("judge", models.CharField(blank=True, max_length=20)),
                ("cost", models.FloatField(default=0)),
                (
                    "hands",
                    models.FloatField(
                        default=0, help_text="Less the share that was played for the seat."
                    ),
                ),
                (
                    "score",
                    models.PositiveSmallIntegerField(
                        help_text="Empty for under a hand.", null=True
                    ),
                ),
                (
                    "mistakes",
                    models.JSONField(
                        default=dict, help_text="How many for each of the judge's reasons."
                    ),
                ),
                (
                    "worst_move",
                    models.PositiveIntegerField(
                        help_text="The costliest mistake's event.", null=True
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="precision_due_at",
                    )
                ],
            },
        ),
    ]
