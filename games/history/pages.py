from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.auth.authentication import signed_in
from accounts.models import User
from accounts.services.selectors import player_named
from chinchon_site.core.paging import paginate
from chinchon_site.core.workloads import workload
from games.engine.rules import Rules
from games.history import selectors, sheet_layout
from games.history.forms import RESULTS, HistoryFilter
from games.history.replay import FIRST_DEAL, replay_of
from games.history.serializers import contest_of
from games.history.sheet import place_in_series, players_of, sheet_of
from games.models import Game
from games.pages.access import page_of_a_game
from games.play import rule_wording
from games.play.origins import competitions_of
from games.play.tables import Table
from games.play.view import game_view
from games.play.work import WHOLE_LOGS

GAMES_A_PAGE = 30


@require_safe
@page_of_a_game
def score_sheet(request: HttpRequest, table: Table) -> HttpResponse:
    sheet = sheet_of(table)
    drawn = {
        "players": sheet["players"],
        "rows": sheet_layout.rows_of(sheet),
        "chart": sheet_layout.totals_chart(sheet),
    }
    if series := table.series:
        drawn |= {"is_over": series.game.is_over, "ended_at": series.game.ended_at}
    return _game_page(request, table, "history/sheet.html", drawn)


@workload("history")
@require_safe
@ensure_csrf_cookie
@page_of_a_game
def replay(request: HttpRequest, table: Table) -> HttpResponse:
    WHOLE_LOGS.spend_for(request)
    table.require_seed_shown()
    try:
        move = int(request.GET.get("move", FIRST_DEAL))
    except ValueError:
        move = FIRST_DEAL
    move = min(max(move, FIRST_DEAL), table.game.version)
    opening = replay_of(table, signed_in(request), move) | {"move": move} | contest_of(table.game)
    return _game_page(request, table, "history/replay.html", {"replay": opening})


@require_safe
@page_of_a_game
def deals(request: HttpRequest, table: Table) -> HttpResponse:
    return _game_page(request, table, "history/deals.html", {"view": game_view(table, None)})


@workload("history")
@require_safe
def history(request: HttpRequest, username: str) -> HttpResponse:
    viewer, player = signed_in(request), player_named(username)
    form = HistoryFilter(request.GET)
    context: dict[str, Any] = {"player": player, "form": form}
    if not form.is_valid():
        return render(request, "history/games.html", context, status=400)
    games = selectors.past_games(player, viewer, **form.cleaned_data)
    page = paginate(request, games, selectors.LATEST_FIRST, GAMES_A_PAGE)
    context |= {
        "games": [*map(_listed, page.rows, selectors.summaries_of(page.rows, player, viewer))],
        "next": page.next,
        "tally": selectors.tally(player, games),
        "csv_url": _csv_url(player, form),
    }
    return render(request, "history/games.html", context)


def _game_page(
    request: HttpRequest, table: Table, template: str, context: dict[str, Any]
) -> HttpResponse:
    game, user = table.game, signed_in(request)
    if not table.has_started:
        return redirect(game)
    seat, players = table.seat_of(user), players_of(table)
    hands = _hands_of(table, user)
    about = {
        "game_id": game.id,
        "is_over": table.is_over,
        "shows_seed": table.shows_seed,
        "ended_at": table.ended_at,
        "hands": hands,
        "replays": [hand["id"] for hand in hands if hand["shows_seed"]],
        **place_in_series(table),
        "competition": competitions_of([game]).get(game.id),
        "players": players,
        "names": [player["name"] for player in players],
        "seat": seat.number if seat else None,
        "rules_title": rule_wording.title(table.chosen_rules, table.game.seat_count),
    }
    return render(request, template, about | context)


def _hands_of(table: Table, user: User | None) -> list[dict[str, Any]]:
    """For the links to each hand of a series."""
    return [
        {
            "id": hand.id,
            "number": hand.number,
            "shows_seed": Table(hand.game, table.seats).shows_seed,
            "is_my_turn": user is not None and hand.game.waiting_for_id == user.pk,
        }
        for hand in (table.series.hands if table.series else ())
    ]


def _listed(game: Game, summary: dict[str, Any]) -> dict[str, Any]:
    return summary | {
        "own": summary["players"][summary["seat"]],
        "rivals": [other for other in summary["players"] if other["seat"] != summary["seat"]],
        "result_name": RESULTS[summary["result"]],
        "rules_title": rule_wording.title(Rules.from_dict(game.rules), game.seat_count),
        "ended_at": game.ended_at,
        "note": selectors.note_on(summary),
        # A game that ended in its first hand has no points to compare.
        "scored": any(each["total"] for each in summary["players"]),
    }


def _csv_url(player: User, form: HistoryFilter) -> str:
    query = {name: form.data[name] for name in form.changed_data}
    # Where the decimal sign is a comma, Excel splits columns at semicolons.
    query["separator"] = "comma" if get_language() == "en" else "semicolon"
    return reverse("api-history-csv", args=[player.username], query=query)
