"""The page of a game. Its scripts use the public API, and it embeds their first answers."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.auth.authentication import signed_in
from chinchon_site.core.compression import compressed
from chinchon_site.core.paging import LOG_PAGE
from chinchon_site.core.workloads import note_seat, workload
from games.engine.events import Event
from games.models import LoggedEvent
from games.pages import slow_play
from games.pages.access import page_of_a_game
from games.pages.hands import hand_to_open, seen_by_hand
from games.pages.waiting import waiting_room
from games.play import durations, rule_wording
from games.play.tables import Table
from games.play.view import events_view, game_view, timestamp

# Enough for every seat's last turn.
LATEST_EVENTS = 12


@workload("table")
@require_safe
@never_cache
@ensure_csrf_cookie
@page_of_a_game
def game_page(request: HttpRequest, table: Table) -> HttpResponse:
    user = signed_in(request)
    note_seat(request, table.seat_of(user))
    if not table.has_started:
        return waiting_room(request, table)
    if not table.may_watch(user):
        # An invitation lets someone sit down, but not watch.
        return render(request, "games/too_late.html")
    table.origin.note_shown(table.game, request)
    seen = seen_by_hand(table, user)
    if table.game.stands_for_a_series and "hand" not in request.GET:
        table = hand_to_open(table, user, seen)
    view = game_view(table, user)
    context = {
        "view": view,
        "table_id": table.game.table_id,
        "opening": {
            "view": view,
            "events": _recent_events(table, view),
            "seen": seen,
            "is_entry": table.origin.makes_entries,
            "showdowns": _last_showdowns(table) if table.rules.reentries else [],
            "now": timestamp(timezone.now()),
        },
        "names": [player["name"] for player in view["players"]],
        "rivals": [
            seat.user
            for seat in table.seats
            if seat.user and seat.user != user and not seat.user.closed_at
        ],
        "a_turn": durations.a_turn(table.game.turn_seconds) if len(table.people) > 1 else "",
        "slow": slow_play.offers(table, user),
        "rules_title": rule_wording.title(table.chosen_rules, table.game.seat_count),
        "differences": rule_wording.differences(table.chosen_rules, table.game.at_once),
        "rules_url": rule_wording.rules_url(table.chosen_rules, table.game.at_once),
    }
    return compressed(request, render(request, "games/table.html", context))


def _last_showdowns(table: Table) -> list[dict[str, Any]]:
    """The total on which a player went over follows from the showdown before."""
    rows = LoggedEvent.objects.filter(game=table.game, type="showdown")
    latest = rows.filter(number__lte=table.game.version).order_by("-number")[:2]
    return [Event.from_stored(row.type, row.data).seen_by(None) for row in latest]


def _recent_events(table: Table, view: dict[str, Any]) -> list[dict[str, Any]]:
    """This hand's events, and a page at most of those that this player has not seen."""
    you, version = view["you"], view["version"]
    after = min(version - LATEST_EVENTS, table.game.hand_began - 1, you["seen"] if you else version)
    return events_view(view["id"], you["seat"] if you else None, max(0, after, version - LOG_PAGE))
