from collections.abc import Iterator
from typing import Any

from accounts.models import User
from accounts.services.export import section
from chinchon_site.core.paging import NEWEST_FIRST
from games.history.records import each_table, record_of
from games.lobby.selectors import games_of
from games.play.view import game_view


@section("games")
def games(user: User) -> Iterator[dict[str, Any]]:
    """A game in progress is given as a spectator sees it: the file may be passed around."""
    for table in each_table(games_of(user, user), NEWEST_FIRST):
        seat = table.seat_of(user)
        assert seat is not None
        yield {
            "seat": seat.number,
            "nonce": seat.nonce,
            "game": game_view(table, None),
            "record": record_of(table) if table.shows_seed and table.has_started else None,
        }
