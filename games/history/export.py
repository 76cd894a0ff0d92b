from typing import Any

from accounts.export import section
from accounts.models import User
from games.history.records import record_of
from games.selectors import NEWEST_FIRST, games_of, table_of
from games.views import game_view, timestamp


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
                "record": record_of(table) if game.is_over and table.has_started else None,
            }
        )
    return exported


@section("vacations")
def vacations(user: User) -> list[dict[str, Any]]:
    return [
        {"starts_at": timestamp(one.starts_at), "ends_at": timestamp(one.ends_at)}
        for one in user.vacations.order_by("starts_at")
    ]
