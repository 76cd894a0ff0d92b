from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_address_key"),
    ]

    operations = [
        migrations.AddField(
            model_name="token",
            name="device_id",
            field=models.BigIntegerField(blank=True, editable=False, null=True),
        ),
    ]
