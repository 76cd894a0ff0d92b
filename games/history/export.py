from collections.abc import Iterator
from typing import Any

from accounts.models import User
from accounts.services.export import section
from chinchon_site.core.paging import NEWEST_FIRST, each_row
from games.history.records import record_of
from games.lobby.selectors import games_of, table_of
from games.play.view import game_view


@section("games")
def games(user: User) -> Iterator[dict[str, Any]]:
    """A game in progress is given as a spectator sees it: the file may be passed around."""
    for game in each_row(games_of(user, user), NEWEST_FIRST):
        table = table_of(game)
        seat = table.seat_of(user)
        assert seat is not None
        yield {
            "seat": seat.number,
            "nonce": seat.nonce,
            "game": game_view(table, None),
            "record": record_of(table) if table.shows_seed and table.has_started else None,
        }
