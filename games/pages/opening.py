"""What the forms that open a table share, and the one tap that starts a game against a bot."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.auth.authentication import signed_in
from accounts.models import User
from accounts.pages.repeats import page_key
from chinchon_site.core.refusals import Refused
from chinchon_site.core.workloads import workload
from games.house_rules.forms import regional_rules
from games.lobby import selectors
from games.lobby.creation import open_table
from games.lobby.length import ESTIMATES, likely_length
from games.lobby.terms import Terms
from games.pages.forms import TableForm
from games.pages.joining import player, posted_level, posted_nonce
from games.play import durations, rule_wording
from games.play.idempotency import open_once
from games.play.tables import Table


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
    return render(request, template, {"form": form, **_outlook(form, terms, usual), **context})


@require_safe
def length(request: HttpRequest) -> HttpResponse:
    """The estimate for the form as it stands, or nothing while a field is wrong."""
    ESTIMATES.spend_for(request)
    form = TableForm(request.GET, signed_in(request))
    form.full_clean()
    if not hasattr(form, "terms"):
        return JsonResponse({})
    return JsonResponse(_outlook(form, form.terms, form.terms))


def _outlook(form: TableForm, terms: Terms, usual: Terms) -> dict[str, object]:
    """How long the game would last, and a line that sums up the form's collapsed fields."""
    facts = [
        _("%(count)d players") % {"count": terms.seats},
        capfirst(rule_wording.title(terms.rules, terms.seats)),
    ]
    if terms.seats - len(terms.bots) > 1:
        facts.append(durations.pace(terms.turn_seconds, terms.at_once))
    return asdict(likely_length(terms)) | {
        "facts": " · ".join(facts),
        "lengths": form.lengths(usual),
    }


@workload("play", "POST")
@require_POST
def play_a_bot(request: HttpRequest) -> HttpResponse:
    terms = Terms(rules=regional_rules(), bots=[posted_level(request, "easy")], private=True)
    return open_from_page(request, terms)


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
