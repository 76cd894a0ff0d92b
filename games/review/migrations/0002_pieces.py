import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def make_pieces(apps: Apps, schema_editor: object) -> None:
    """What a review holds becomes its first piece. One that is half done goes on from there."""
    reviews, pieces = (apps.get_model("review", name).objects for name in ("Review", "Piece"))
    for key in list(reviews.values_list("pk", flat=True)):
        if entries := reviews.get(pk=key).entries:
            pieces.create(review_id=key, last_number=entries[-1]["number"], entries=entries)
            reviews.filter(pk=key).update(done=len(entries))


class Migration(migrations.Migration):
    dependencies = [("review", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="review",
            name="done",
            field=models.PositiveIntegerField(
                default=0, help_text="How many have been gone through."
            ),
        ),
        migrations.AddField(
            model_name="review",
            name="bookmark",
            field=models.JSONField(
                default=dict,
                help_text="Where the next piece takes up the log. It holds hidden cards.",
            ),
        ),
        migrations.CreateModel(
            name="Piece",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("last_number", models.PositiveIntegerField(help_text="Of its last move's event.")),
                ("entries", models.JSONField()),
                (
                    "review",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pieces",
                        to="review.review",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("review", "last_number"), name="piece_stored_once"
                    )
                ]
            },
        ),
        migrations.RunPython(make_pieces, migrations.RunPython.noop),
        migrations.RemoveField(model_name="review", name="entries"),
    ]
