import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("notifications", "0002_closed_tables"),
    ]

    operations = [
        migrations.AddField(
            model_name="delivery",
            name="account_mail",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="accounts.pendingmail",
            ),
        ),
        migrations.AddField(
            model_name="notification",
            name="link",
            field=models.CharField(
                blank=True, help_text="Empty for the game's page.", max_length=200
            ),
        ),
    ]
