from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("notifications", "0004_queue_account_mail")]
    operations = [
        migrations.AddField("endpoint", "failures", models.PositiveIntegerField(default=0)),
        migrations.AddField("endpoint", "failing_since", models.DateTimeField(null=True)),
        migrations.AddField("endpoint", "hangs", models.BooleanField(default=False)),
        migrations.AddField("endpoint", "paused_until", models.DateTimeField(null=True)),
    ]
