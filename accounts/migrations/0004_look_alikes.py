from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_erase_at")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="look_key",
            field=models.TextField(db_index=True, default="", editable=False),
        ),
        migrations.CreateModel(
            name="HeldName",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("until", models.DateTimeField(db_index=True)),
            ],
        ),
    ]
