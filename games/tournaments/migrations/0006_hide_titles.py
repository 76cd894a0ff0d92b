from typing import Any

from django.db import migrations
from django.db.models import OuterRef


def _games_of_the_suspended(apps: Any) -> Any:
    pairings = apps.get_model("tournaments", "Pairing").objects.filter(
        tournament__organiser__is_active=False, tournament__organiser__closed_at=None
    )
    games = apps.get_model("games", "Game").objects.filter(origin="tournament", private=False)
    return games.filter(origin_id__in=pairings.values("tournament"))


def hide(apps: Any, editor: Any) -> None:
    _games_of_the_suspended(apps).update(title="")


def show(apps: Any, editor: Any) -> None:
    its_own = apps.get_model("tournaments", "Tournament").objects.filter(pk=OuterRef("origin_id"))
    _games_of_the_suspended(apps).update(title=its_own.values("name"))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_groups_of_the_league"), ("games", "0012_hidden_title")]

    operations = [migrations.RunPython(hide, show)]
