from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="origin",
            field=models.CharField(
                default="lobby", help_text="See play/origins.py.", max_length=20
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="origin_id",
            field=models.CharField(blank=True, help_text="Such as a contest's id.", max_length=32),
        ),
    ]
