"""An operator can look at apps, and delete one that misbehaves."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin import DeletedByService
from accounts.oauth import registration
from accounts.oauth.models import App


@admin.register(App)
class AppAdmin(DeletedByService):
    readonly_fields = ("name", "owner", "client_id", "redirect_uris", "device_flow", "created_at")
    list_display = fields = readonly_fields
    search_fields = ["name", "owner__username", "client_id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[App]:
        return App.objects.filter(deleted_at=None)

    def delete_model(self, request: HttpRequest, obj: App) -> None:
        registration.delete(App.objects.filter(pk=obj.pk))
