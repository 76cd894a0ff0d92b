"""The page that starts a game: with whom and how. It opens on the player's last answers."""

from dataclasses import replace
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.auth.authentication import signed_in
from accounts.avatars import Identity
from accounts.models import User
from accounts.pages.navigation import posted
from chinchon_site.core.workloads import workload
from games.engine.rules import PRESETS, preset_of
from games.lobby.terms import Terms
from games.pages import waiting
from games.pages.forms import COMPANY, USUAL_TURNS, TableForm, pace_of
from games.pages.joining import player, posted_nonce
from games.pages.opening import open_from_page, table_form_page
from games.play import vacations
from games.social import friends, matchmaking
from games.social.forms import NewGameForm
from games.social.models import LastAnswers
from games.social.pages import invite

PICTURES = {
    "friends": ("grandma", "boy"),
    "anyone": ("gaucho", "dancer", "sailor"),
    "bots": ("bot-medium-1",),
}
COMPANIES = [
    (company, label, [Identity("", avatar) for avatar in PICTURES[company]])
    for company, label in COMPANY.items()
]


@workload("play", "POST")
def page(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    last = _last_answers(user)
    company = request.GET.get("with", "anyone" if "rated" in request.GET else "")
    company = company if company in COMPANY else last.company
    initial = {
        "company": company,
        "level": last.level,
        "turn_seconds": USUAL_TURNS[last.pace],
        "rated": "rated" in request.GET,
        "friendly": last.friendly,
    }
    form = NewGameForm(posted(request), user, _naming_rules(request.GET, last), initial=initial)

    def submit(terms: Terms) -> HttpResponse:
        if friend := form.cleaned_data["friend"]:
            started = invite(request, friend, terms)
        else:
            started = _quick_match(request, terms) or open_from_page(request, terms)
        _remember(request, form)
        return started

    usual = Terms(
        rules=form.picker.first_rules,
        turn_seconds=USUAL_TURNS[last.pace],
        bots=[last.level] if company == "bots" else [],
    )
    # The template calls it, so a form that is sent and accepted does not pay for it.
    at_hand = partial(friends.at_hand, user) if user else None
    return table_form_page(
        request, "games/new_table.html", form, usual, submit, companies=COMPANIES, at_hand=at_hand
    )


@workload("play", "POST")
@require_POST
def join(request: HttpRequest, game_id: str) -> HttpResponse:
    """Sitting down at an open game follows the same answer about ratings as the form does."""
    friendly = _last_answers(signed_in(request)).friendly
    return waiting.join(request, game_id, rated_if_possible=not friendly)


def _last_answers(user: User | None) -> LastAnswers:
    return (user and LastAnswers.objects.filter(user=user).first()) or LastAnswers()


def _naming_rules(query: QueryDict, last: LastAnswers) -> QueryDict:
    """A link that brings rules of its own comes before the remembered ones."""
    if query.keys() - {"with", "rated"}:
        return query
    return QueryDict(f"preset={last.preset}" if last.preset else "")


def _remember(request: HttpRequest, form: TableForm) -> None:
    answers = {name: form.cleaned_data[name] for name in ("company", "level", "friendly")}
    answers["pace"] = pace_of(form.terms.turn_seconds)
    if (choice := form.picker.cleaned_data["choice"]) in PRESETS:
        answers["preset"] = choice
    LastAnswers.objects.update_or_create(user=request.user, defaults=answers)


def _quick_match(request: HttpRequest, terms: Terms) -> HttpResponse | None:
    """None unless these are quick match's own terms: other public games wait in the lobby."""
    pace, preset = pace_of(terms.turn_seconds), preset_of(terms.rules, terms.seats)
    if preset is None:
        return None
    usual = matchmaking.terms_for(pace, preset, terms.at_once, rated=terms.rated)
    if replace(terms, rated_if_possible=False) != usual:
        return None
    nonce, user = posted_nonce(request), player(request)
    table = matchmaking.seat(
        user,
        pace,
        preset,
        rated=None if terms.rated_if_possible else terms.rated,
        rated_if_possible=terms.rated_if_possible,
        nonce=nonce,
        at_once=terms.at_once,
    )
    if not table.has_started and vacations.away_until(user):
        messages.info(request, _("Quick match finds you no rival while you are on vacation."))
    return redirect(table.game)
