"""The pages that anyone who may see a tournament can open."""

from contextlib import suppress
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import capfirst
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.auth.authentication import signed_in
from accounts.pages.navigation import Page
from accounts.services.guests import sign_in_as_guest
from chinchon_site.core.paging import NEWEST_FIRST, paginate, read_after
from chinchon_site.core.refusals import NotFound, Refused
from chinchon_site.core.workloads import workload
from games.clubs.selectors import is_member
from games.models import Status
from games.play import durations, rule_wording
from games.tournaments import entering, pad_results, selectors
from games.tournaments.models import REMOVALS, UNFINISHED, Tournament
from games.tournaments.overview import Overview, prospect_of

# How long the parts that all readers share are cached. A large tournament's can be this stale.
SHARED_SECONDS = 5
# Beyond this many entrants pages poll, because all fetching on each change would overload the site.
CROWD = 32
LEAST_POLL_SECONDS, POLLS_A_SECOND = 10, 12
SHOWN = 20


def page_of_a_tournament(page: Page) -> Page:
    """Passes the tournament to the view. A hidden or missing one asks a visitor to sign in."""

    @wraps(page)
    def with_tournament(request: HttpRequest, tournament_id: str, **rest: Any) -> HttpResponseBase:
        user = signed_in(request)
        try:
            tournament = selectors.visible(tournament_id, user, request.GET.get("invite"))
        except NotFound:
            if user:
                raise
            return redirect_to_login(reverse("tournament", args=[tournament_id]))
        return page(request, tournament, **rest)

    return with_tournament


@workload("history")
@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    found = selectors.listed(user)
    own = found.filter(selectors.mine(user)) if user else found.none()
    others = found.exclude(selectors.mine(user)) if user else found
    past = (own if user else others).exclude(status__in=UNFINISHED)
    context = {
        "own": own.filter(status__in=UNFINISHED),
        "to_enter": others.filter(status=Status.OPEN, in_person=False)[:SHOWN],
        "to_watch": others.filter(status=Status.PLAYING)[:SHOWN],
        "past": paginate(request, past, NEWEST_FIRST, SHOWN),
    }
    return render(request, "tournaments/list.html", context)


def _context(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """`tournament` must come from `selectors.counted`."""
    user = signed_in(request)
    is_in = selectors.is_in(tournament.id, user)
    organises, entered = tournament.is_organised_by(user), tournament.entered  # type: ignore[attr-defined]
    # An outsider who came with the invite needs it in the page's links too.
    invite = tournament.invite if tournament.private and not is_in else ""
    in_a_crowd = entered > CROWD and not organises
    return {
        "tournament": tournament,
        "is_in": is_in,
        "organises": organises,
        "invite": invite,
        "poll": in_a_crowd and max(LEAST_POLL_SECONDS, entered // POLLS_A_SECOND),
        "stage": f"{tournament.status}{tournament.round}-{entered}" if in_a_crowd else "",
    }


def _cached_part(template: str, context: dict[str, Any], round_shown: int = 0) -> SafeString:
    """Renders a part once for all readers who see the same, since open pages refetch it often."""
    tournament: Tournament = context["tournament"]
    seen = {key: context[key] for key in ("tournament", "organises", "invite")}
    kind = [round_shown, seen["organises"], bool(seen["invite"]), timezone.get_current_timezone()]
    cache_version = context["stage"] or tournament.version
    key = ":".join(map(str, [template, tournament.id, cache_version, get_language(), *kind]))

    def build() -> str:
        return render_to_string(template, seen | {"overview": Overview(tournament, round_shown)})

    return mark_safe(cache.get_or_set(key, build, SHARED_SECONDS) or "")


def _invitation(request: HttpRequest, tournament: Tournament) -> str:
    members_only = tournament.club_id and not tournament.in_person
    is_kept_back = members_only or selectors.was_removed(tournament, signed_in(request))
    path = tournament.get_absolute_url() if is_kept_back else tournament.link
    return request.build_absolute_uri(path)


@workload("history")
@require_safe
@page_of_a_tournament
def tournament_page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    user, context, rules = signed_in(request), _context(request, tournament), tournament.terms.rules
    entrant = tournament.participants.filter(user=user).first() if user else None
    asked = read_after({"after": request.GET.get("round", "")})
    resting = tournament.break_until and tournament.break_until - timezone.now()
    context |= {
        "board": _cached_part("tournaments/parts/board.html", context, asked),
        "winners": tournament.entrants.filter(won=True).select_related("user"),
        "prospect": entrant and prospect_of(tournament, entrant),
        "takes_entries": tournament.status == Status.OPEN or entering.takes_latecomers(tournament),
        "is_barred": user and tournament.entrants.filter(user=user, withdrawn__in=REMOVALS),
        "my_game": entrant and selectors.game_of(tournament.id, user),
        "break_seconds": max(0, round(resting.total_seconds())) if resting else 0,
        "invitation": _invitation(request, tournament),
        "club": tournament.club if is_member(tournament.club_id, user) else None,
        "pace": durations.pace(tournament.turn_seconds, tournament.at_once),
        "rules_title": capfirst(rule_wording.title(rules, tournament.seats)),
        "rules_url": rule_wording.rules_url(rules, tournament.at_once),
    }
    return render(request, "tournaments/tournament.html", context)


@workload("history")
@require_safe
@page_of_a_tournament
def projector(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context = _context(request, tournament)
    context["board"] = _cached_part("tournaments/parts/screen.html", context)
    context["invitation"] = _invitation(request, tournament)
    return render(request, "tournaments/projector.html", context)


@require_POST
@page_of_a_tournament
def join(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """A visitor without an account becomes a guest."""
    entering.ENTRIES.spend_for(request)
    try:
        entering.join(tournament.id, sign_in_as_guest(request))
    except Refused as refusal:
        messages.error(request, refusal.in_words)
        return redirect(f"{tournament.get_absolute_url()}?{request.GET.urlencode()}")
    return redirect(tournament)


@require_POST
def leave(request: HttpRequest, tournament_id: str) -> HttpResponse:
    entering.ENTRIES.spend_for(request)
    if user := signed_in(request):
        with suppress(Refused):  # They have left already, or it has ended.
            entering.leave(tournament_id, user)
            messages.success(request, _("You have left the tournament."))
    if selectors.is_in(tournament_id, user):
        return redirect("tournament", tournament_id)
    return redirect("tournaments")


@require_safe
def pad(request: HttpRequest, tournament_id: str, number: int, table_code: str) -> HttpResponse:
    """Where a real table's QR code leads."""
    if not constant_time_compare(request.path, selectors.table_path(tournament_id, number)):
        raise NotFound
    tournament = selectors.find(tournament_id)
    tables = tournament.pairings.filter(round=tournament.round, number=number)
    if (pairing := tables.last()) and pairing.pad_id and pad_results.are_taken(tournament):
        return redirect("scorepad-sheet", pairing.pad_key)
    context = {"tournament": tournament, "number": number}
    return render(request, "tournaments/no_pad.html", context)
