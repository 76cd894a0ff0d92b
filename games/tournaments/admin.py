"""For a moderator to rename a tournament, or take it off the lists. Its invite is not shown."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from accounts.admin import MadeBySite
from accounts.screening.admin import PublicNameForm
from games.lobby.titles import retitle
from games.models import Game
from games.tournaments.changes import changing
from games.tournaments.models import Tournament


@admin.register(Tournament)
class TournamentAdmin(MadeBySite):
    form = PublicNameForm
    list_display = fields = ("name", "private", "id", "organiser", "status", "created_at")
    readonly_fields = ("id", "organiser", "status", "created_at")
    list_filter = ["private", "status"]
    search_fields = ["id", "name"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """Saves only the edited fields, since the job may have changed the row meanwhile."""
        with changing(obj.pk) as tournament:
            tournament.name, tournament.private = obj.name, obj.private or tournament.private
            games = Game.objects.filter(pk__in=tournament.pairings.values("game"))
            retitle(games.exclude(title=""), title=obj.name)
