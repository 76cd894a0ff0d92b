import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0007_open_types"),
        ("oauth", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="endpoint",
            name="authorization",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="endpoints",
                to="oauth.authorization",
            ),
        ),
    ]
