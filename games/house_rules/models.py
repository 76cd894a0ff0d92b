from django.conf import settings
from django.db import models

from games.engine.rules import Rules

NAME_LENGTH = 40


class SavedRules(models.Model):
    """A set of rules that a user has saved under a name."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="saved_rules")
    name = models.CharField(max_length=NAME_LENGTH)
    # Folded in Python, because SQLite changes the case of ASCII letters only.
    folded_name = models.TextField()
    values = models.JSONField()

    class Meta:
        ordering = ["folded_name"]
        constraints = [
            models.UniqueConstraint(fields=["owner", "folded_name"], name="one_saved_rules_a_name")
        ]

    @property
    def rules(self) -> Rules:
        return Rules.from_dict(self.values)
