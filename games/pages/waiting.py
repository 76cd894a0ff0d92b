"""The page of a table whose game has not started, and what can be done from it."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.auth.authentication import signed_in
from chinchon_site.core.refusals import Invalid, NotFound, Refused
from chinchon_site.core.workloads import workload
from games.lobby import seating, starting
from games.lobby.absence import note_presence
from games.lobby.length import likely_length
from games.lobby.summaries import Summary
from games.lobby.terms import Terms
from games.models import Seat, parties_to
from games.pages.forms import LEVEL_NAMES
from games.pages.joining import player, posted_level, posted_nonce
from games.play import due_times
from games.play.tables import Table, locked_table, visible_table


def waiting_room(request: HttpRequest, table: Table) -> HttpResponse:
    """For a table that the visitor may see. A GET takes no seat, since chat apps preview links."""
    game, user = table.game, signed_in(request)
    summary = Summary(table, user)
    parties = parties_to(table.reservations)
    if game.ended_at:
        reasons = {
            "deserted": not table.people,
            "expired": game.ended_at >= due_times.open_until(game),
            "called_off": bool(parties - {seat.user_id for seat in table.people}),
            "offered": any(each.answer != "accepted" for each in table.reservations),
            "declined": [each.user for each in table.reservations if each.answer == "declined"],
        }
        return render(request, "games/closed.html", {"game": game, **reasons})
    if summary.my_seat and summary.my_seat.user:
        note_presence([summary.my_seat.user.pk])
    context = {
        "table": summary,
        "length": likely_length(Terms.of(table)),
        "invitation": request.build_absolute_uri(game.invitation),
        "levels": LEVEL_NAMES,
        "may_follow": summary.my_reservation or table.may_watch(user),
        "is_party": request.user.pk in parties,
        "may_start": summary.my_seat and not starting.objection(table, summary.my_seat),
    }
    return render(request, "games/waiting.html", context)


def join(request: HttpRequest, game_id: str, *, rated_if_possible: bool) -> HttpResponse:
    invite, nonce, user = request.POST.get("invite"), posted_nonce(request), signed_in(request)
    table = visible_table(game_id, user, invite)
    try:
        if user is None:
            _require_seat_for_a_guest(table)
        seating.join(player(request), game_id, invite, nonce, rated_if_possible=rated_if_possible)
    except Invalid as invalid:
        messages.error(request, invalid.in_words)
        return redirect(reverse("game", args=[game_id], query={"invite": invite or ""}))
    except Refused as refusal:
        if refusal.code != "already_seated":
            messages.error(request, refusal.detail)
            return redirect("lobby")
    return redirect(table.game)


@workload("play", "POST")
@require_POST
def leave(request: HttpRequest, game_id: str) -> HttpResponse:
    if (user := signed_in(request)) is None:
        return redirect("game", game_id)
    with locked_table(game_id) as table:
        seat = table.shown_to(user).seat_of(user)
        if seat is None:
            return redirect("lobby")
        if table.has_started:
            messages.error(request, _("The game has started. To leave it, resign."))
            return redirect(table.game)
        if not table.game.is_over:
            seating.leave(table, seat)
            messages.success(request, _("You have left the game."))
    return redirect("lobby")


@workload("play", "POST")
@require_POST
def add_bot(request: HttpRequest, game_id: str) -> HttpResponse:
    level = posted_level(request)
    return _change(request, game_id, lambda table, seat: seating.add_bots(table, [level]))


@workload("play", "POST")
@require_POST
def start(request: HttpRequest, game_id: str) -> HttpResponse:
    return _change(request, game_id, starting.start_now)


def _change(
    request: HttpRequest, game_id: str, change: Callable[[Table, Seat], None]
) -> HttpResponse:
    if (user := signed_in(request)) is None:
        return redirect("game", game_id)
    try:
        with locked_table(game_id) as table:
            seat = table.require_seat(user)
            # If someone took the last seat a moment ago, the table's own page shows it.
            if not table.has_started and not table.game.is_over:
                change(table, seat)
    except NotFound:
        raise
    except Refused as refusal:
        messages.error(request, refusal.in_words)
    return redirect("game", game_id)


def _require_seat_for_a_guest(table: Table) -> None:
    """Refuses before a guest account is made for nothing. `seating.join` checks again."""
    seating.require_open(table)
    if table.game.rated:
        raise Refused("account_needed")
