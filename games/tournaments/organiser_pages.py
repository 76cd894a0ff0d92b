"""The pages of a tournament's organiser."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.auth.authentication import signed_in
from accounts.models import User
from accounts.pages.navigation import Page, members_page, posted, showing_refusal, shows_a_form
from accounts.pages.repeats import page_key
from chinchon_site.core.refusals import Invalid, Refused
from chinchon_site.core.workloads import workload
from games.clubs.selectors import chosen_club
from games.engine.rules import Rules
from games.lobby.terms import Terms
from games.models import Status
from games.pages import at_once
from games.play.durations import roughly
from games.tournaments import entering, length, organising, roll, selectors
from games.tournaments.formats import schedule
from games.tournaments.formats.fixtures import KNOCKOUT
from games.tournaments.forms import USUAL_PLAYERS, PlacesForm, TournamentForm
from games.tournaments.models import Tournament
from games.tournaments.organising import Plan
from games.tournaments.overview import Overview
from games.tournaments.pages import page_of_a_tournament
from games.tournaments.roll_forms import NamesForm, RenameForm, ReviewForm


def organisers_page(page: Page) -> Page:
    @wraps(page)
    def checked(request: HttpRequest, tournament: Tournament, **rest: Any) -> HttpResponseBase:
        organising.require_organiser(tournament, signed_in(request))
        if request.method == "POST":
            organising.RULINGS.spend_for(request)
        return page(request, tournament, **rest)

    return page_of_a_tournament(checked)


def _submitted(form: forms.Form, action: Callable[[], HttpResponse | None]) -> HttpResponse | None:
    """Runs `action` if the form is valid. A refusal is added to the form's errors."""
    try:
        return action() if form.is_valid() else None
    except Invalid as invalid:
        for field, faults in invalid.errors.items():
            form.add_error(field if field in form.fields else None, forms.ValidationError(faults))
    except Refused as refusal:
        form.add_error(None, refusal.in_words)
    return None


def _reviewed(
    request: HttpRequest,
    store: Callable[[Sequence[str]], HttpResponse],
    tournament: Tournament | None = None,
) -> HttpResponse | None:
    """Shows the parsed names, and stores them once confirmed. Returns None for "Back"."""
    if "review-back" in request.POST:
        return None
    form = ReviewForm(request.POST, roll.taken_in(tournament) if tournament else ())
    stored = _submitted(form, lambda: store(form.names) if form.is_confirmed else None)
    context = {"form": form, "tournament": tournament}
    return stored or render(request, "tournaments/review.html", context)


@shows_a_form
@members_page
def new(request: HttpRequest, user: User) -> HttpResponse:
    club = chosen_club(request.GET.get("club"), user)
    initial = {"where": "room"} if request.GET.get("where") == "room" else {}
    form = TournamentForm(posted(request), user, club, initial=initial)

    def create(names: Sequence[str] = ()) -> HttpResponse:
        organising.NEW_TOURNAMENTS.spend_for(request)
        plan = replace(form.plan, names=names)
        tournament_id = organising.create(user, plan, club, key=page_key(request))
        form.picker.save_if_named()
        return redirect("tournament", tournament_id)

    if answer := _submitted(
        form, lambda: _reviewed(request, create) if form.has_names else create()
    ):
        return answer
    terms = Terms(rules=form.picker.first_rules, turn_seconds=form["turn_seconds"].initial)
    if not initial:
        terms = terms.at_once_if_possible(form["at_once"].initial)
    usual = Plan(KNOCKOUT, terms, in_person=bool(initial))
    likely = _estimate(form) or _lengths(usual, USUAL_PLAYERS, terms.rules)
    context = {"form": form, "length": likely, "lengths": likely["lengths"]}
    return render(request, "tournaments/new.html", context)


def _estimate(form: TournamentForm) -> dict[str, Any]:
    form.is_valid()
    if not hasattr(form, "plan"):
        return {}
    return _lengths(form.plan, form.expected_players, form.picker.rules)


def _lengths(plan: Plan, players: int, rules: Rules) -> dict[str, Any]:
    """The plan's length, and how long it would take with hands at once and with `rules`."""

    def time_of(terms: Terms) -> str:
        online = replace(plan, terms=terms, in_person=False)
        return roughly(length.likely_length(online, players).seconds)

    lengths = at_once.choices(replace(plan.terms, rules=rules), plan.terms.at_once, time_of)
    return asdict(length.likely_length(plan, players)) | {"lengths": lengths}


@require_POST
@members_page
def estimate(request: HttpRequest, user: User) -> HttpResponse:
    """The likely length for the posted form, or an empty object if a field is invalid."""
    length.ESTIMATES.spend_for(request)
    return JsonResponse(_estimate(TournamentForm(request.POST, user, None)))


@require_POST
@organisers_page
def start(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not tournament.round:  # A double tap must not show an error.
        with showing_refusal(request):
            organising.start(tournament.id)
    return redirect(tournament)


@require_POST
@organisers_page
def cancel(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with showing_refusal(request):
        organising.cancel(tournament.id)
    return redirect(tournament)


@require_POST
@organisers_page
def remove(request: HttpRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    with showing_refusal(request), suppress(Http404):  # A double tap finds them already gone.
        organising.remove(tournament.id, entrant_id)
    if selectors.find(tournament.id).invite != tournament.invite:
        renewed = _("The tournament has a new link. Send it to whoever has yet to enter.")
        messages.success(request, renewed)
    return redirect("tournament-manage", tournament.id)


@shows_a_form
@organisers_page
def manage(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = NamesForm(posted(request))
    is_late = entering.takes_latecomers(tournament)

    def add(names: Sequence[str]) -> HttpResponse:
        roll.add(tournament.id, names)
        if is_late:
            messages.success(request, _("They play from the next round."))
        return redirect(tournament)

    context = {
        "tournament": tournament,
        "form": form,
        "entrants": selectors.entrants_of(tournament).values(),
        "takes_names": tournament.in_person and (is_late or tournament.status == Status.OPEN),
    }
    answer = _submitted(form, lambda: _reviewed(request, add, tournament))
    return answer or render(request, "tournaments/manage.html", context)


@shows_a_form
@organisers_page
def rename(request: HttpRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    entrant = get_object_or_404(tournament.participants, pk=entrant_id, user=None)
    form = RenameForm(posted(request), initial={"name": entrant.name})

    def save() -> HttpResponse:
        roll.rename(tournament.id, entrant_id, form.cleaned_data["name"])
        messages.success(request, _("The name is corrected."))
        return redirect("tournament-manage", tournament.id)

    context = {"tournament": tournament, "form": form}
    return _submitted(form, save) or render(request, "tournaments/rename.html", context)


@shows_a_form
@organisers_page
def places(request: HttpRequest, tournament: Tournament, pairing_id: int) -> HttpResponse:
    pairing = selectors.find_table(tournament.id, pairing_id)
    form = PlacesForm(posted(request), pairing, selectors.entrants_of(tournament))

    def save() -> HttpResponse:
        organising.set_places(tournament.id, pairing_id, form.places)
        return redirect(reverse("tournament", args=[tournament.id], fragment="round"))

    context = {"tournament": tournament, "pairing": pairing, "form": form}
    return _submitted(form, save) or render(request, "tournaments/places.html", context)


@workload("history")
@require_safe
@organisers_page
def sheets(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """A card for each real table, which can be printed before the draw and serves all rounds."""
    overview = Overview(tournament)
    seated = {one.pairing.number: one.seats for one in overview.tables}
    # Latecomers, or those who have a bye, may need a table that the round in play does not have.
    planned = schedule.plan(
        tournament.format, len(schedule.survivors(overview.progress)) or 1, tournament.seats
    )
    needed = [sum(size > 1 for size in sizes) for sizes in planned]
    numbers = range(1, max([0, *seated, *needed]) + 1)
    cards = [
        (n, request.build_absolute_uri(selectors.table_path(tournament.id, n)), seated.get(n))
        for n in (numbers if tournament.in_person else ())
    ]
    return render(request, "tournaments/sheets.html", {"tournament": tournament, "cards": cards})
