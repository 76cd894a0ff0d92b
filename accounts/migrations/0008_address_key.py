from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_apps"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="address_key",
            field=models.CharField(db_default="", default="", editable=False, max_length=32),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(fields=["address_key"], name="by_address"),
        ),
    ]
