"""The moderator's pages: the queue, one player's case, and the log."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Report, Sanction, User
from accounts.pages.navigation import Page, own_page, posted, shows_a_form
from accounts.services.selectors import nobody_named
from chinchon_site.core.paging import paginate
from chinchon_site.core.serializers import validate
from games.contests.models import Entry
from games.moderation import decisions, forms, role, sanctions, selectors, serializers, subjects

REPORTS_SHOWN = 10
ROWS_SHOWN = 20


def desk_page(page: Callable[..., HttpResponse]) -> Page:
    @wraps(page)
    def for_moderators(request: HttpRequest, user: User, **arguments: Any) -> HttpResponseBase:
        role.require(user)
        return page(request, user, **arguments)

    return own_page(for_moderators)


@desk_page
def queue(request: HttpRequest, moderator: User) -> HttpResponse:
    if typed := request.GET.get("player", "").strip().removeprefix("@"):
        if player := User.objects.named(typed).filter(closed_at=None).first():
            return redirect("desk-case", player.username)
        messages.error(request, nobody_named(typed))
    page = paginate(request, selectors.queue(moderator), ["id"])
    context = {"page": page, "count": role.waiting_for(moderator).count()}
    return render(request, "moderation/queue.html", context)


@desk_page
def log(request: HttpRequest, moderator: User) -> HttpResponse:
    page = paginate(request, selectors.log(moderator), ["-id"])
    return render(request, "moderation/log.html", {"decisions": page.rows, "next": page.next})


@shows_a_form
@desk_page
def case(request: HttpRequest, moderator: User, username: str) -> HttpResponse:
    """Its form gives a sanction. One that costs games or tournaments is confirmed first."""
    player, form = role.player_for(moderator, username), forms.SanctionForm(posted(request))
    if not form.is_valid() or "back" in request.POST:
        return render(request, "moderation/case.html", _case(moderator, player) | {"form": form})
    kind, days = form.cleaned_data["kind"], form.cleaned_data["days"]
    if kind in (Sanction.Kind.RATED, Sanction.Kind.SUSPENSION) and "sure" not in request.POST:
        ends_at = timezone.now() + timedelta(days=days) if days else None
        context = {
            "player": player,
            "form": form,
            "sanction": Sanction(kind=kind, reason=form.cleaned_data["reason"], ends_at=ends_at),
            "pauses": days and days <= sanctions.MOST_DAYS_PAUSED,
        }
        return render(request, "moderation/confirm.html", context | selectors.at_stake(player))
    sanctions.give(moderator, player, **form.cleaned_data)
    decisions.settle(moderator, _seen(request, moderator, player), Report.Status.UPHELD)
    messages.success(request, _("The sanction is in force, and the player has been told."))
    return redirect("desk-case", player.username)


def _case(moderator: User, player: User) -> dict[str, Any]:
    reports = role.reports_for(moderator).filter(target=player).order_by("-pk")
    waiting = reports.filter(status=Report.Status.OPEN)
    log = selectors.log(moderator).filter(player=player).order_by("-pk")
    shown = [
        {
            "report": report,
            "game": selectors.game_of(report),
            "chat": selectors.chat_around(report),
            "can_erase": subjects.erasable_text(report),
        }
        for report in waiting[:REPORTS_SHOWN]
    ]
    entries = Entry.objects.filter(user=player).select_related("contest").order_by("-pk")
    suspected = waiting.filter(subject=Report.Subject.CONTEST).values("subject_id")
    in_question = Q(struck_out=True) | Q(contest__in=suspected)
    return {
        "player": player,
        "shown": shown,
        "count": waiting.count(),
        "newest": waiting.values_list("pk", flat=True).first(),
        "settled": reports.exclude(status=Report.Status.OPEN)[:ROWS_SHOWN],
        "sanctions": selectors.sanctions_of(player),
        "links": selectors.links_of(moderator, player),
        "suspected": suspected.exists(),
        "entries": entries.filter(in_question | Q(pk__in=entries[:ROWS_SHOWN].values("pk"))),
        "removals": decisions.removals().filter(report__in=reports).order_by("-pk")[:ROWS_SHOWN],
        "decisions": log[:ROWS_SHOWN],
    }


def _seen(request: HttpRequest, moderator: User, player: User) -> QuerySet[Report]:
    """The complaints that were waiting when the page was drawn. An answer is judged by itself."""
    complaints = role.waiting_for(moderator).exclude(subject=Report.Subject.ANSWER)
    newest = forms.SeenForm(request.POST)
    return complaints.filter(
        target=player, pk__lte=newest.cleaned_data["newest"] if newest.is_valid() else 0
    )


@require_POST
@desk_page
def dismiss_all(request: HttpRequest, moderator: User, username: str) -> HttpResponse:
    player = role.player_for(moderator, username)
    decisions.settle(moderator, _seen(request, moderator, player), Report.Status.DISMISSED)
    return _next_case(moderator, player)


@require_POST
@desk_page
def settle(request: HttpRequest, moderator: User, report_id: int) -> HttpResponse:
    report = role.report_for(moderator, report_id)
    decisions.settle(moderator, [report], **validate(serializers.Verdict, request.POST.dict()))
    return _next_case(moderator, report.target)


@require_POST
@desk_page
def erase(request: HttpRequest, moderator: User, report_id: int) -> HttpResponse:
    report = role.report_for(moderator, report_id)
    if "restore" in request.POST:
        decisions.restore_text(moderator, report)
    else:
        decisions.erase_text(moderator, report)
        messages.success(request, _("The text has been removed."))
    return redirect("desk-case", report.target.username)


@require_POST
@desk_page
def rename(request: HttpRequest, moderator: User, username: str) -> HttpResponse:
    player = role.player_for(moderator, username)
    change = decisions.restore_username if "restore" in request.POST else decisions.replace_username
    change(moderator, player)
    player.refresh_from_db()
    return redirect("desk-case", player.username)


@require_POST
@desk_page
def lift(request: HttpRequest, moderator: User, sanction_id: int) -> HttpResponse:
    sanction = sanctions.lift(moderator, sanction_id)
    messages.success(request, _("The sanction has been lifted."))
    return redirect("desk-case", sanction.user.username)


@require_POST
@desk_page
def strike(request: HttpRequest, moderator: User, username: str, contest_id: str) -> HttpResponse:
    player = role.player_for(moderator, username)
    decisions.strike_out(moderator, player, contest_id, struck="restore" not in request.POST)
    return redirect(
        reverse("desk-case", args=[player.username], query={"results": 1}, fragment="results")
    )


def _next_case(moderator: User, player: User) -> HttpResponse:
    if role.waiting_for(moderator).filter(target=player).exists():
        return redirect("desk-case", player.username)
    return redirect("desk")
