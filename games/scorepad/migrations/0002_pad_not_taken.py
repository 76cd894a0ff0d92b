from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scorepad", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="pad",
            name="not_taken",
            field=models.CharField(
                blank=True, choices=[("ruled", "Ruled"), ("too_late", "Too Late")], max_length=10
            ),
        ),
    ]
