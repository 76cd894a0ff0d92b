"""An operator can look at apps, and delete one that misbehaves."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin import MadeBySite
from accounts.oauth import registration
from accounts.oauth.models import App


@admin.register(App)
class AppAdmin(MadeBySite):
    readonly_fields = ("name", "owner", "client_id", "redirect_uris", "device_flow", "created_at")
    list_display = fields = readonly_fields
    search_fields = ["name", "owner__username", "client_id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[App]:
        return App.objects.filter(deleted_at=None)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        return [str(app) for app in objs], {"apps": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: App) -> None:
        registration.delete(App.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[App]) -> None:
        registration.delete(queryset)
