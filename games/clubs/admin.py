"""For a moderator to rename a club, or hide it. Its invite is not shown."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from accounts.admin import MadeBySite
from accounts.screening.admin import PublicNameForm
from games.clubs.models import Club


@admin.register(Club)
class ClubAdmin(MadeBySite):
    form = PublicNameForm
    list_display = fields = ("name", "private", "id", "created_at", "closed_at")
    readonly_fields = ("id", "created_at", "closed_at")
    list_filter = ["private"]
    search_fields = ["id", "name"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if "name" in form.changed_data:
            obj.named_by = request.user
        obj.save()
