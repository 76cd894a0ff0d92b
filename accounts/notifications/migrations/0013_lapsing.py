from typing import Any

from django.db import migrations, models


def outdate_starts_of_finished_games(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("notifications", "Notification").objects.filter(outdated=False)
    endings = rows.filter(
        type="game_over", inbox=models.OuterRef("inbox"), game=models.OuterRef("game")
    )
    rows.filter(models.Exists(endings), type="table_full").update(outdated=True)


class Migration(migrations.Migration):
    dependencies = [("notifications", "0012_webhook_types")]

    operations = [
        migrations.AddIndex(
            model_name="notification",
            index=models.Index(
                condition=models.Q(
                    ("outdated", False),
                    models.Q(
                        ("type", "club_table"),
                        ("type", "club_contest"),
                        ("type", "club_tournament"),
                        ("type", "contest_return_match"),
                        ("type", "tournament_soon"),
                        _connector="OR",
                    ),
                ),
                fields=["type", "link"],
                name="may_lapse",
            ),
        ),
        migrations.RunPython(outdate_starts_of_finished_games, migrations.RunPython.noop),
    ]
