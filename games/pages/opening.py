"""Pages that open a table: the whole form, and the one tap that starts a game against a bot."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.auth.authentication import signed_in
from accounts.models import User
from accounts.pages.navigation import posted
from accounts.pages.repeats import page_key
from chinchon_site.core.refusals import Refused
from chinchon_site.core.workloads import workload
from games.lobby import selectors
from games.lobby.creation import open_table
from games.lobby.length import ESTIMATES, likely_length
from games.lobby.terms import Terms
from games.pages.forms import COMPANY, TableForm
from games.pages.joining import player, posted_level, posted_nonce
from games.play.idempotency import open_once
from games.play.tables import Table


@workload("play", "POST")
def new_table(request: HttpRequest) -> HttpResponse:
    company = request.GET.get("with", "")
    initial: dict[str, object] = {"company": company} if company in COMPANY else {}
    initial["rated"] = "rated" in request.GET
    form = TableForm(posted(request), signed_in(request), request.GET, initial=initial)
    usual = Terms(rules=form.picker.first_rules, bots=["easy"] if company == "bots" else [])
    submit = partial(open_from_page, request)
    return table_form_page(request, "games/new_table.html", form, usual, submit)


def table_form_page(
    request: HttpRequest,
    template: str,
    form: TableForm,
    usual: Terms,
    submit: Callable[[Terms], HttpResponse],
    **context: object,
) -> HttpResponse:
    """Submits a valid form. Otherwise shows it, with the length of its terms or the usual ones."""
    if form.is_valid():
        try:
            opened = submit(form.terms)
        except Refused as refusal:
            form.add_error(None, refusal.in_words)
        else:
            form.picker.save_if_named()
            return opened
    terms = getattr(form, "terms", usual.at_once_if_possible(form["at_once"].initial))
    context |= {"form": form, "length": likely_length(terms), "lengths": form.lengths(usual)}
    return render(request, template, context)


@require_safe
def length(request: HttpRequest) -> HttpResponse:
    """The estimate for the form as it stands, or nothing while a field is wrong."""
    ESTIMATES.spend_for(request)
    form = TableForm(request.GET, signed_in(request))
    form.full_clean()
    if not hasattr(form, "terms"):
        return JsonResponse({})
    return JsonResponse(asdict(likely_length(form.terms)) | {"lengths": form.lengths(form.terms)})


@workload("play", "POST")
@require_POST
def play_a_bot(request: HttpRequest) -> HttpResponse:
    return open_from_page(request, Terms(bots=[posted_level(request, "easy")]))


def open_from_page(
    request: HttpRequest,
    terms: Terms,
    open_it: Callable[[User, Terms, str, str], Table] = open_table,
) -> HttpResponse:
    """The same form sent twice opens one table."""
    nonce, user = posted_nonce(request), player(request)
    page = page_key(request) + nonce
    opener = partial(open_it, user, terms, nonce)
    game_id = open_once(user, page and f"{page} {terms}", opener).game.id
    return to_the_table(user, game_id, only_bots=len(terms.bots) + 1 == terms.seats)


def to_the_table(user: User, game_id: str, *, only_bots: bool) -> HttpResponse:
    """A newcomer who keeps nobody waiting gets the guide."""
    others = selectors.seated_at(user).exclude(pk=game_id).exclude(started_at=None)
    guided = only_bots and not others.exists()
    return redirect(reverse("game", args=[game_id], query={"guide": 1} if guided else None))
