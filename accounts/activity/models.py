from django.db import models


class Figure(models.TextChoices):
    NEW_PLAYERS = "new_players"
    RETURNING_PLAYERS = "returning_players"
    GAMES = "games"
    FAILED_DELIVERIES = "failed_deliveries"


class DailyCount(models.Model):
    """How often something happened on one day. It names nobody."""

    pk = models.CompositePrimaryKey("day", "figure")
    day = models.DateField()
    figure = models.CharField(max_length=20, help_text="A `Figure`.")
    count = models.PositiveIntegerField(default=0)
