from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_origins_of_offers"),
    ]

    operations = [
        migrations.AddField(
            model_name="heartbeat",
            name="processes",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="heartbeat",
            name="told_at",
            field=models.DateTimeField(
                help_text="Until then notifications could be sent.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="heartbeat",
            name="at",
            field=models.DateTimeField(help_text="Until then some web process took moves."),
        ),
    ]
