"""The score sheet. It reads only what a spectator sees, so it is safe during play."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from games.engine.events import Event
from games.models import Game, LoggedEvent
from games.play.series import Hand
from games.play.tables import Table
from games.play.view import shown_player

_ON_THE_SHEET = ("dealt", "showdown", "hand_void", "resigned", "timed_out")


def players_of(table: Table) -> list[dict[str, Any]]:
    """With the totals and places of this table's cards: in a series, those of one hand."""
    state = table.state if table.has_started else None
    return [
        {
            "seat": seat.number,
            **shown_player(table, seat),
            "total": state.totals[seat.number] if state else 0,
            "place": state.places[seat.number] if state and table.is_over else None,
        }
        for seat in table.seats
    ]


def overall_standings(table: Table) -> list[dict[str, Any]]:
    """Like `players_of`, but in a series with the totals and places over all its hands."""
    players = players_of(table)
    if series := table.series:
        for player, total, place in zip(players, series.totals, series.places, strict=True):
            player.update(total=total, place=place)
    return players


def sheet_of(table: Table) -> dict[str, Any]:
    """Every hand of a series gives the same sheet."""
    game = table.game
    if series := table.series:
        game, deals = series.game, _deals_of([hand.game for hand in series.hands])
        hands = [_line_of(hand, deals[hand.id]) for hand in series.hands if hand.state]
    else:
        hands = _deals_of([game])[game.id]
    return {
        "id": game.id,
        "status": game.status,
        "limit": table.rules.limit,
        "at_once": game.at_once,
        "players": overall_standings(table),
        "hands": hands,
    }


def _line_of(hand: Hand, deals: list[dict[str, Any]]) -> dict[str, Any]:
    """A void hand is dealt again in the same game, and keeps its one line."""
    left = [seat for deal in deals for seat in deal["left"]]
    return deals[-1] | {"hand_number": hand.number, "left": left}


def _deals_of(games: Sequence[Game]) -> dict[str, list[dict[str, Any]]]:
    """By game, in one query."""
    versions = {game.id: game.version for game in games}
    rows = LoggedEvent.objects.filter(game__in=versions, type__in=_ON_THE_SHEET).order_by("number")
    deals = defaultdict[str, list[dict[str, Any]]](list)
    for game_id, number, kind, data in rows.values_list("game", "number", "type", "data"):
        if number > versions[game_id]:  # Played since the totals were read.
            continue
        hands, event = deals[game_id], Event.from_stored(kind, data).seen_by(None)
        del event["type"]
        if kind == "dealt":
            dealt = {
                "game": game_id,
                "hand_number": event["hand_number"],
                "dealer": event["dealer"],
            }
            hands.append(dealt | {"outcome": "unfinished", "left": [], "showdown": None})
        elif kind == "hand_void":
            hands[-1]["outcome"] = "void"
        elif kind == "showdown":
            hands[-1] |= {"outcome": "scored" if event["scored"] else "chinchon", "showdown": event}
        elif kind == "resigned" or event["forfeit"]:
            hands[-1]["left"].append(event["seat"])
        hands[-1]["move"] = number
    return deals


def place_in_series(table: Table) -> dict[str, Any]:
    """The `series` of a record or a replay, which only a hand of a series has."""
    game = table.game
    place = {"id": game.table_id, "hand_number": game.series_position + 1, "at_once": game.at_once}
    return {"series": place} if game.at_once else {}
