import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_nicknames"),
        ("oauth", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="token",
            name="authorization",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tokens",
                to="oauth.authorization",
            ),
        ),
    ]
