"""A club's pages. Those that read its games use the history workload, and write nothing."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.auth.authentication import signed_in
from accounts.models import User
from accounts.pages.navigation import own_page, posted, shows_a_form
from accounts.pages.repeats import sent_before
from accounts.services.guests import sign_in_as_guest
from chinchon_site.core.paging import paginate
from chinchon_site.core.refusals import Invalid, NotFound, Refused
from chinchon_site.core.serializers import read_query
from chinchon_site.core.workloads import workload
from games.clubs import forms, membership, organising, seasons, selectors, tables
from games.clubs.models import Member, Role
from games.clubs.serializers import StandingsQuery
from games.clubs.standings import standings
from games.house_rules.forms import regional_rules
from games.lobby.summaries import summarise
from games.models import USUAL_AT_ONCE, Status
from games.pages import at_once
from games.pages.opening import open_from_page, table_form_page
from games.play import durations, rule_wording

TABLES_SHOWN, GAMES_SHOWN, STANDINGS_SHOWN, MEMBERS_SHOWN = 20, 6, 8, 6


@never_cache
@shows_a_form
def clubs(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = forms.NewClubForm(posted(request))
    if user and form.is_valid():
        membership.NEW_CLUBS.spend_for(request)
        same = user.memberships.filter(role=Role.OWNER, club__name=form.cleaned_data["name"])
        try:
            member = sent_before(request) and same.last()
            member = member or membership.start(
                user, regional_rules(), at_once=USUAL_AT_ONCE, **form.cleaned_data
            )
            return redirect(member.club)
        except Refused as refusal:
            form.add_error(None, refusal.in_words)
    mine = selectors.memberships_of(user)[: membership.MOST_CLUBS] if user else []
    return render(request, "clubs/clubs.html", {"form": form, "memberships": mine})


@workload("history")
@require_safe
@never_cache
def club_page(request: HttpRequest, club_id: str) -> HttpResponse:
    user, invite = signed_in(request), request.GET.get("invite", "")
    try:
        club = selectors.visible_club(club_id, user, invite)
    except NotFound:
        return render(request, "clubs/not_found.html", status=404)
    member = selectors.member_of(club_id, user)
    rules = at_once.rules_at_once(club.rules) if club.at_once else club.rules
    context: dict[str, Any] = {
        "club": club,
        "member": member,
        "invite": invite,
        "size": club.members.count(),
        "rules_title": rule_wording.title(rules),
        "differences": rule_wording.differences(rules, club.at_once),
        "rules_url": rule_wording.rules_url(rules, club.at_once),
    }
    if member or club.is_public:
        season = seasons.season_of(club)
        rows = standings(season)
        context |= {
            "season": season,
            "standings": rows[:STANDINGS_SHOWN]
            + [row for row in rows[STANDINGS_SHOWN:] if row.user == user],
            "members": club.members.select_related("user").order_by("pk")[:MEMBERS_SHOWN],
        }
    if member is None:
        return render(request, "clubs/invited.html", context)
    return render(request, "clubs/club.html", context | _for_members(request, member))


def _for_members(request: HttpRequest, member: Member) -> dict[str, Any]:
    games, user = tables.games_for(member), member.user
    waiting = games.filter(status=Status.OPEN).order_by("-created_at")[:TABLES_SHOWN]
    playing = games.filter(status=Status.PLAYING).order_by("-active_at")[:GAMES_SHOWN]
    return {
        "tables": summarise(waiting, user),
        "playing": summarise(playing, user),
        "pace": durations.pace(member.club.turn_seconds, member.club.at_once),
        "invitation": request.build_absolute_uri(member.club.invitation),
    }


@require_POST
def join(request: HttpRequest, club_id: str) -> HttpResponse:
    invite = request.POST.get("invite", "")
    club = selectors.visible_club(club_id, signed_in(request), invite)
    membership.CHANGES.spend_for(request)
    try:
        membership.join(sign_in_as_guest(request), club_id, invite)
    except Refused as refusal:
        messages.error(request, refusal.in_words)
        return redirect(reverse("club", args=[club_id], query={"invite": invite}))
    return redirect(club)


@require_safe
@own_page
def invitation(request: HttpRequest, user: User, club_id: str) -> HttpResponse:
    member = selectors.membership(club_id, user)
    context = {
        "club": member.club,
        "member": member,
        "invitation": request.build_absolute_uri(member.club.invitation),
    }
    return render(request, "clubs/invitation.html", context)


@workload("history")
@require_safe
def season_page(request: HttpRequest, club_id: str) -> HttpResponse:
    user = signed_in(request)
    club = selectors.visible_club(club_id, user)
    season = seasons.season_of(club, read_query(StandingsQuery, request.GET)["season"])
    context = {
        "club": club,
        "member": selectors.member_of(club_id, user),
        "season": season,
        "standings": standings(season),
    }
    return render(request, "clubs/season.html", context)


@require_safe
def members(request: HttpRequest, club_id: str) -> HttpResponse:
    club = selectors.visible_club(club_id, signed_in(request))
    page = paginate(request, club.members.select_related("user"), ["id"])
    return render(request, "clubs/members.html", {"club": club, "page": page})


@workload("history")
@require_safe
def member_page(request: HttpRequest, club_id: str, username: str) -> HttpResponse:
    user = signed_in(request)
    club = selectors.visible_club(club_id, user)
    member, other = selectors.member_of(club_id, user), selectors.member_named(club, username)
    season = seasons.season_of(club, read_query(StandingsQuery, request.GET)["season"])
    rows = standings(season, other.user)
    context = {
        "club": club,
        "other": other,
        "season": season,
        "own": next((row for row in rows if row.user == other.user), None),
        "rivals": [row for row in rows if row.duel],
        "may_remove": member and organising.may_remove(member, other),
        "may_appoint": member and member.owns and other != member,
    }
    return render(request, "clubs/member.html", context)


@own_page
@shows_a_form
def settings_page(request: HttpRequest, user: User, club_id: str) -> HttpResponse:
    member = selectors.membership(club_id, user)
    organising.require_organiser(member)
    form = forms.SettingsForm(posted(request), member)
    if form.is_valid():
        membership.CHANGES.spend_for(request)
        try:
            organising.change(user, club_id, form.picker.rules, **form.cleaned_data)
        except Invalid as invalid:
            form.add_error("name" if "name" in invalid.errors else None, invalid.in_words)
        else:
            form.picker.save_if_named()
            messages.success(request, _("The club's settings are saved."))
            return redirect(member.club)
    context = {"club": member.club, "member": member, "form": form}
    context["lengths"] = at_once.choices(tables.terms_for(member.club), member.club.at_once)
    return render(request, "clubs/settings.html", context)


@workload("play", "POST")
@own_page
@shows_a_form
def new_table(request: HttpRequest, user: User, club_id: str) -> HttpResponse:
    """With `usual` it opens one on the club's own terms, in one tap."""
    member = selectors.membership(club_id, user)
    usual = tables.terms_for(member.club)
    submit = partial(open_from_page, request, open_it=partial(tables.open_for, club_id))
    if "usual" in request.POST:
        return submit(at_once.as_chosen(usual, usual.at_once))
    form = forms.ClubTableForm(posted(request), member)
    return table_form_page(request, "clubs/new_table.html", form, usual, submit, club=member.club)


@require_POST
@own_page
def act(request: HttpRequest, user: User, club_id: str) -> HttpResponse:
    """The buttons of a club's pages, by the value of `action`."""
    selectors.membership(club_id, user)
    membership.CHANGES.spend_for(request)
    change = partial(organising.change_member, user, club_id)
    name, own = request.POST.get("username", ""), (user, club_id)
    actions: dict[str, tuple[Callable[[], object], str, str]] = {
        "notify": (partial(change, user.username, notify=True), "club", _("You will be told.")),
        "mute": (partial(change, user.username, notify=False), "club", _("You will not be told.")),
        "leave": (partial(membership.leave, *own), "", _("You have left the club.")),
        "close": (partial(organising.close, *own), "", _("The club has closed.")),
        "renew": (
            partial(organising.renew_invite, *own),
            "club-invitation",
            _("This is the new link. The old one no longer works."),
        ),
        "season": (partial(seasons.start_next, *own), "club-season", _("A new season has begun.")),
        "remove": (
            partial(organising.remove, *own, name),
            "club-invitation",
            _(
                "They are no longer in the club. Its link is new, and so are those of its open "
                "games, tournaments and contests."
            ),
        ),
        **{
            role: (partial(change, name, role), "club-members", _("The change is saved."))
            for role in Role.values
        },
    }
    if request.POST.get("action") not in actions:
        raise Invalid({"body": [_("The request could not be understood.")]})
    action, page, done = actions[request.POST["action"]]
    try:
        action()
    except Refused as refusal:
        messages.error(request, refusal.in_words)
        return redirect("club", club_id)
    messages.success(request, done)
    return redirect(page, club_id) if page else redirect("clubs")
