"""Who is a moderator, and whom they may judge. The role opens the desk and nothing else."""

from django.contrib.auth.models import Group, Permission
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import Report, User
from accounts.services.selectors import player_named
from chinchon_site.core.refusals import Refused

PERMISSION = "accounts.change_report"


def group() -> Group:
    moderators, _new = Group.objects.get_or_create(name="Moderators")
    moderators.permissions.add(Permission.objects.get(codename="change_report"))
    return moderators


def moderators() -> QuerySet[User]:
    """Operators count as moderators."""
    return User.objects.with_perm(PERMISSION)


def require(user: User) -> None:
    if not user.has_perm(PERMISSION):
        raise Refused("forbidden", _("This is only for moderators."))


def beyond(moderator: User) -> QuerySet[User]:
    """Only an operator deals with staff and moderators, so no moderator sees their own case."""
    if moderator.is_superuser:
        return User.objects.none()
    colleagues = User.objects.with_perm(PERMISSION, is_active=None)  # type: ignore[arg-type]
    return User.objects.filter(Q(is_staff=True) | Q(pk__in=colleagues))


def player_for(moderator: User, username: str) -> User:
    player = player_named(username)
    if beyond(moderator).filter(pk=player.pk).exists():
        raise Refused("forbidden", _("Only the operator deals with staff and moderators."))
    return player


def reports_for(moderator: User) -> QuerySet[Report]:
    """A moderator's own complaint is for somebody else to judge."""
    reports = Report.objects.exclude(target__in=beyond(moderator))
    if not moderator.is_superuser:
        reports = reports.exclude(reporter=moderator)
    return reports.select_related("target", "reporter")


def report_for(moderator: User, report_id: int) -> Report:
    return get_object_or_404(reports_for(moderator), pk=report_id)


def waiting_for(moderator: User) -> QuerySet[Report]:
    return reports_for(moderator).filter(status=Report.Status.OPEN)
