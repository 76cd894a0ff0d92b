from typing import Any

from accounts.models import User
from accounts.services.export import section
from games.history.records import record_of
from games.lobby.selectors import NEWEST_FIRST, games_of, table_of
from games.play.view import game_view


@section("games")
def games(user: User) -> list[dict[str, Any]]:
    """A game in progress is given as a spectator sees it: the file may be passed around."""
    exported = []
    for game in games_of(user, user).order_by(*NEWEST_FIRST).iterator(100):
        table = table_of(game)
        seat = table.seat_of(user)
        assert seat is not None
        exported.append(
            {
                "seat": seat.number,
                "nonce": seat.nonce,
                "game": game_view(table, None),
                "record": record_of(table) if table.shows_seed and table.has_started else None,
            }
        )
    return exported
