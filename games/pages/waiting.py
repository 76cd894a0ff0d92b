"""The page of a table whose game has not started, and what can be done from it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.auth.authentication import signed_in
from chinchon_site.core.refusals import NotFound, Refused
from chinchon_site.core.workloads import workload
from games.clocks import due_times
from games.lobby import seating
from games.lobby.absence import note_presence
from games.lobby.length import likely_length
from games.lobby.summaries import Summary
from games.lobby.terms import Terms
from games.pages.forms import LEVEL_NAMES
from games.pages.joining import player, posted_level, posted_nonce
from games.play.tables import Table, locked_table, visible_table


def waiting_room(request: HttpRequest, table: Table) -> HttpResponse:
    """For a table that the visitor may see. It takes no seat: chat apps fetch invitations."""
    game, summary = table.game, Summary(table, signed_in(request))
    if game.ended_at:
        reasons = {
            "deserted": not table.people,
            "expired": game.ended_at - game.created_at >= due_times.time_to_fill(game),
            "offered": any(each.answer != "accepted" for each in table.reservations),
            "declined": [each.user for each in table.reservations if each.answer == "declined"],
        }
        return render(request, "games/closed.html", reasons)
    if summary.my_seat and summary.my_seat.user:
        note_presence([summary.my_seat.user.pk])
    invitation = game.get_absolute_url() + (f"?invite={game.invite}" if game.private else "")
    context = {
        "table": summary,
        "length": likely_length(Terms.of(table)),
        "invitation": request.build_absolute_uri(invitation),
        "levels": LEVEL_NAMES,
    }
    return render(request, "games/waiting.html", context)


@workload("play", "POST")
@require_POST
def join(request: HttpRequest, game_id: str) -> HttpResponse:
    invite, nonce, user = request.POST.get("invite"), posted_nonce(request), signed_in(request)
    table = visible_table(game_id, user, invite)
    try:
        if user is None:
            _require_seat_for_a_guest(table)
        seating.join(player(request), game_id, invite, nonce)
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
            messages.success(request, _("You have left the table."))
    return redirect("lobby")


@workload("play", "POST")
@require_POST
def add_bot(request: HttpRequest, game_id: str) -> HttpResponse:
    if (user := signed_in(request)) is None:
        return redirect("game", game_id)
    level = posted_level(request)
    try:
        with locked_table(game_id) as table:
            table.require_seat(user)
            # If someone took the last seat a moment ago, the table's own page shows it.
            if not table.has_started and not table.game.is_over:
                seating.add_bots(table, [level])
    except NotFound:
        raise
    except Refused as refusal:
        messages.error(request, refusal.detail)
    return redirect("game", game_id)


def _require_seat_for_a_guest(table: Table) -> None:
    """Spares a visitor a guest account that could not sit down. `lobby.join` checks again."""
    seating.require_open(table)
    if table.game.rated:
        raise Refused("account_needed")
