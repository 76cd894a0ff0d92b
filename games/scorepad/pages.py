"""The score pad's pages. The sheet itself is drawn by a script, from the API's own answer."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.auth.authentication import signed_in
from accounts.pages.navigation import posted, shows_a_form
from chinchon_site.core.refusals import Invalid, NotFound, Refused
from games.engine.rules import Rules
from games.house_rules.forms import RulesForm, regional_rules, rules_in_query
from games.scorepad import pads
from games.scorepad.forms import PlayersForm
from games.scorepad.models import Pad
from games.scorepad.selectors import describe_pad


def _setup_form(
    request: HttpRequest,
    template: str,
    like: Pad | None,
    save: Callable[[list[str], Rules, int], str],
) -> HttpResponse:
    """The form starts from the pad `like`. `save` returns the key of the pad to show next."""
    players = PlayersForm(posted(request), like)
    rules = like.rules if like else rules_in_query(request.GET, regional_rules())
    picker = RulesForm(posted(request), user=signed_in(request), rules=rules)
    if players.is_valid() and picker.is_valid():
        try:
            key = save(players.names, picker.rules, players.first_dealer)
        except Invalid as refusal:
            players.add_error(None, refusal.in_words)
        else:
            picker.save_if_named()
            return redirect("scorepad-sheet", key)
    return render(request, template, {"players": players, "picker": picker})


@shows_a_form
def start(request: HttpRequest) -> HttpResponse:
    def save(names: list[str], rules: Rules, first_dealer: int) -> str:
        pads.OPENING.spend_for(request)
        return pads.create(names, rules, first_dealer)

    like = pads.find(request.GET["like"]) if request.GET.get("like") else None
    return _setup_form(request, "scorepad/start.html", like, save)


@shows_a_form
def settings(request: HttpRequest, code: str) -> HttpResponse:
    def save(names: list[str], rules: Rules, first_dealer: int) -> str:
        pads.WRITING.spend_for(request)
        pads.set_up(code, names, rules, first_dealer)
        return code

    return _setup_form(request, "scorepad/settings.html", pads.find_to_write(code), save)


@require_POST
def first_dealer(request: HttpRequest, code: str) -> HttpResponse:
    """The first dealer is the only setting that a tournament's pad may change."""
    pads.WRITING.spend_for(request)
    pad = pads.find_to_write(code)
    seats = {str(seat): seat for seat in range(len(pad.names))}
    pads.set_up(code, pad.names, pad.rules, seats.get(request.POST.get("seat", ""), -1))
    return redirect("scorepad-sheet", code)


@require_safe
def sheet(request: HttpRequest, code: str) -> HttpResponse:
    try:
        pad = describe_pad(code)
    except NotFound:
        detail = _("There is no score pad here. It may have been deleted, or have expired.")
        raise Refused("not_found", detail) from None
    return render(request, "scorepad/sheet.html", {"pad": pad})


@require_POST
def delete(request: HttpRequest, code: str) -> HttpResponse:
    pad_id = pads.find(code).id
    pads.delete(code)
    messages.success(request, _("The score pad is deleted."))
    # The id tells the page to drop this pad from the browser's list.
    return redirect(reverse("scorepad", query={"deleted": pad_id}))
