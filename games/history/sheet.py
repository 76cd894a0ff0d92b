"""The score sheet. It reads only what a spectator sees, so it is safe during play."""

from collections.abc import Iterator
from typing import Any

from games.engine.events import Event
from games.models import LoggedEvent
from games.play.tables import Table
from games.play.view import seat_name

_ON_THE_SHEET = ("dealt", "showdown", "hand_void", "resigned", "timed_out")


def players_of(table: Table) -> list[dict[str, Any]]:
    state = table.state if table.has_started else None
    return [
        {
            "seat": seat.number,
            "username": seat.username,
            "name": seat_name(table, seat),
            "total": state.totals[seat.number] if state else 0,
            "place": seat.place,
        }
        for seat in table.seats
    ]


def sheet_of(table: Table) -> dict[str, Any]:
    game = table.game
    hands: list[dict[str, Any]] = []
    for number, event in _public_events(table):
        kind = event.pop("type")
        if kind == "dealt":
            dealt = {"hand_number": event["hand_number"], "dealer": event["dealer"]}
            hands.append(dealt | {"outcome": "unfinished", "left": [], "showdown": None})
        elif kind == "hand_void":
            hands[-1]["outcome"] = "void"
        elif kind == "showdown":
            hands[-1] |= {"outcome": "scored" if event["scored"] else "chinchon", "showdown": event}
        elif kind == "resigned" or event["forfeit"]:
            hands[-1]["left"].append(event["seat"])
        hands[-1]["move"] = number
    return {
        "id": game.id,
        "status": game.status,
        "limit": table.rules.limit,
        "players": players_of(table),
        "hands": hands,
    }


def _public_events(table: Table) -> Iterator[tuple[int, dict[str, Any]]]:
    rows = LoggedEvent.objects.filter(
        game=table.game, type__in=_ON_THE_SHEET, number__lte=table.game.version
    )
    for number, kind, data in rows.order_by("number").values_list("number", "type", "data"):
        yield number, Event.from_stored(kind, data).seen_by(None)
