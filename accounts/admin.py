"""The operator's pages for people and their tokens. No secret is shown."""

from typing import Any

from allauth.account.admin import EmailAddress
from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts.auth import access
from accounts.models import Token, User
from accounts.names import search_key
from accounts.services import closing

admin.site.unregister(EmailAddress)


class MadeBySite(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # By default a URL can filter on any column, which would leak a hash or a seed.
        return lookup in {f"{name}__exact" for name in self.list_filter}


class DeletedByService(MadeBySite):
    """For rows that `delete_model` hands to a service, so Django's cascade does not apply."""

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        return (
            [str(obj) for obj in objs],
            {str(self.opts.verbose_name_plural): len(objs)},
            set(),
            [],
        )

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for obj in queryset:
            self.delete_model(request, obj)


@admin.register(User)
class UserAdmin(DeletedByService):
    list_display = ["username", "email", "is_guest", "is_program", "is_active", "last_seen_at"]
    list_filter = ["is_active", "is_guest", "is_program", "is_staff"]
    search_fields = ["search_key", "nickname_key", "email"]
    ordering = ["-pk"]
    privileges = ["is_staff", "is_superuser", "groups"]
    facts = [
        "is_active",
        "sanctions",
        "email",
        "language",
        "time_zone",
        "is_guest",
        "date_joined",
        "last_seen_at",
    ]
    fields = ["username", "nickname", "is_program", *privileges, *facts]

    def sanctions(self, user: User) -> str:
        link = reverse("desk-case", args=[user.username])
        return format_html('<a href="{}">Give or lift one at the desk</a>', link)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        people = User.objects.filter(closed_at=None).order_by("-pk")
        return people if request.user.is_superuser else people.filter(is_staff=False)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        return super().get_search_results(request, queryset, search_key(search_term))

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return self.facts if request.user.is_superuser else self.facts + self.privileges

    def save_model(
        self, request: HttpRequest, obj: User, form: forms.ModelForm[User], change: bool
    ) -> None:
        obj.save(update_fields=[name for name in form.changed_data if name != "groups"])
        access.changed(obj)

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        closing.close_account(obj)


@admin.register(Token)
class TokenAdmin(DeletedByService):
    readonly_fields = ("user", "name", "scopes", "created_at", "last_used_at")
    list_display = fields = readonly_fields
    search_fields = ["user__username", "name"]

    def delete_model(self, request: HttpRequest, obj: Token) -> None:
        access.revoke_token(obj.user, obj.pk)
