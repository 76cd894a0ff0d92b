"""Bots that take time to think do so outside the game's lock, and then move like anyone else."""

from typing import Any

from django.core.cache import cache
from django.db.models import OuterRef, Subquery

from accounts.auth.neighbours import caller_key
from games.bots.levels import choose_move
from games.engine.moves import Draw, Move
from games.engine.sight import view_of
from games.engine.view import View
from games.models import Seat
from games.play import moves
from games.play.tables import Table, locked_table
from games.play.thinking import think
from games.play.view import stored_events

# A worker claims a move so that others do not compute it too. If two do, the version check
# below lets only one play it.
CLAIM_SECONDS = 5

_PEOPLE = Seat.objects.filter(game=OuterRef("pk"), bot="").order_by("number")
# The bots' time is shared fairly among callers. A game counts against its first person.
CALLER = Subquery(_PEOPLE.values_list(caller_key("user"))[:1])


def play_bot_turn(game_id: str) -> None:
    if isinstance(_play_bot_move(game_id), Draw):
        _play_bot_move(game_id)


def _play_bot_move(game_id: str) -> Move | None:
    seen = Table.load(game_id)
    seat, version = seen.seat_on_turn, seen.game.version
    if not (seat and seat.bot and cache.add(f"thinking:{game_id}:{version}", 1, CLAIM_SECONDS)):
        return None
    move = think(choose_move, seat.bot, *known_to(seen, seat.number))
    with locked_table(game_id) as table:
        if table.game.version != version:
            return None
        moves.make_move(table, table.seats[seat.number], move)
    return move


def known_to(table: Table, seat: int) -> tuple[View, list[dict[str, Any]]]:
    """All that a bot gets: its seat's view, and this hand's events as that seat saw them."""
    game = table.game
    events = stored_events(game.id, after=game.hand_began - 1)
    seen = [event.seen_by(seat) for number, _, event in events if number <= game.version]
    return view_of(table.state, seat), seen
