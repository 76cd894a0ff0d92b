"""Bots that take time to think do so outside the game's lock, and then move like anyone else."""

from typing import Any

from django.core.cache import cache

from games.bots.levels import choose_move
from games.engine.sight import view_of
from games.engine.view import View
from games.play import moves
from games.play.tables import Table, locked_table
from games.play.thinking import think
from games.play.view import stored_events

# Spares other workers the same thinking. Correctness rests on the version alone.
CLAIM_SECONDS = 5


def play_bot_move(game_id: str) -> None:
    seen = Table.load(game_id)
    seat, version = seen.seat_on_turn, seen.game.version
    if not (seat and seat.bot and cache.add(f"thinking:{game_id}:{version}", 1, CLAIM_SECONDS)):
        return
    move = think(choose_move, seat.bot, *known_to(seen, seat.number))
    with locked_table(game_id) as table:
        if table.game.version == version:
            moves.make_move(table, table.seats[seat.number], move)


def known_to(table: Table, seat: int) -> tuple[View, list[dict[str, Any]]]:
    """All that a bot gets: its seat's view, and this hand's events as that seat saw them."""
    game = table.game
    events = stored_events(game.id, after=game.hand_began - 1)
    seen = [event.seen_by(seat) for number, _, event in events if number <= game.version]
    return view_of(table.state, seat), seen
