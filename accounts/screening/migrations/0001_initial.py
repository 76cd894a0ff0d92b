from django.db import migrations, models

import accounts.screening.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Word",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "text",
                    models.CharField(
                        help_text="A * at either end stands for more letters: casino* also finds casinos.",
                        max_length=40,
                        unique=True,
                        validators=[accounts.screening.models.validate_word],
                        verbose_name="word or phrase",
                    ),
                ),
                (
                    "allowed",
                    models.BooleanField(
                        default=False,
                        help_text="For an honest name that the site refuses.",
                        verbose_name="allow it",
                    ),
                ),
            ],
            options={
                "verbose_name": "refused or allowed word",
                "verbose_name_plural": "refused and allowed words",
            },
        ),
    ]
