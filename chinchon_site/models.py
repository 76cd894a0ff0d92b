from django.db import models


class SharedSetting(models.Model):
    """A setting on which all of a site's processes must agree: see server/shared_settings.py."""

    name = models.CharField(primary_key=True, max_length=40)
    value = models.TextField(help_text="Only a hash, if the environment gave it.")
    given = models.BooleanField()
