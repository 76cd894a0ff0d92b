from django.db import models


class SharedSetting(models.Model):
    """A setting on which all of a site's processes must agree: see server/shared_settings.py."""

    name = models.CharField(primary_key=True, max_length=40)
    value = models.TextField(help_text="Only a hash, if the environment gave it.")
    given = models.BooleanField()


class NightlyBackup(models.Model):
    """One row: the state of the nightly backup. See operations/nightly.py."""

    due_at = models.DateTimeField()
    first_planned_at = models.DateTimeField(auto_now_add=True)
    made_at = models.DateTimeField(null=True, help_text="When the newest good one was made.")
    error = models.TextField(help_text="Why the last attempt failed. Empty if it did not.")
