from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.auth.authentication import signed_in
from chinchon_site.core.workloads import workload
from games.pages.access import page_of_a_game
from games.play.tables import Table
from games.play.view import seat_name
from games.play.work import WHOLE_LOGS
from games.review.retries import position_for


@workload("history")
@require_safe
@page_of_a_game
def try_again(request: HttpRequest, table: Table) -> HttpResponse:
    """`?try=N` is the index of the move that the player has tried."""
    WHOLE_LOGS.spend_for(request)
    table.require_seed_shown()
    seat = table.seat_of(signed_in(request))
    if not (position := position_for(seat) if seat else None):
        return redirect("replay", table.game.id)
    choices = {str(index): choice for index, choice in enumerate(position["choices"])}
    discards = {
        choice["played"]["card"]: index
        for index, choice in choices.items()
        if choice["played"]["type"] == "discard"
    }
    context = {
        "game_id": table.game.id,
        "position": position,
        "limit": table.rules.limit,
        "at_once": table.game.at_once,
        "players": [
            player | {"name": seat_name(table, table.seats[player["seat"]])}
            for player in position["players"]
        ],
        "hand": [(card, discards.get(card)) for card in position["hand"]],
        "buttons": [each for each in choices.items() if each[0] not in discards.values()],
        "tried": choices.get(request.GET.get("try", "")),
    }
    return render(request, "review/try_again.html", context)
