import re

from django.db.models import Max, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from accounts.oauth.models import App, Authorization, Code


def own_apps(user: User) -> QuerySet[App]:
    return user.apps.filter(deleted_at=None).order_by("-id")


def own_app(user: User, app_id: int) -> App:
    return get_object_or_404(own_apps(user), pk=app_id)


def usable_apps() -> QuerySet[App]:
    """Nobody new can sign in to the app of a suspended account."""
    return App.objects.select_related("owner").filter(deleted_at=None, owner__is_active=True)


def authorizations(user: User) -> QuerySet[Authorization]:
    rows = user.authorizations.filter(app__deleted_at=None).select_related("app__owner")
    return rows.annotate(last_used_at=Max("tokens__last_used_at")).order_by("-id")


def plain_user_code(typed: str) -> str:
    """
    >>> plain_user_code(" bcdf - ghjk.")
    'BCDFGHJK'
    """
    return re.sub(r"[\W_]", "", typed).upper()


def device_code(typed: str) -> Code | None:
    current = Code.objects.filter(expires_at__gt=timezone.now(), app__in=usable_apps())
    return current.select_related("app__owner").filter(user_code=plain_user_code(typed)).first()
