"""The doorbells that games ring."""

from chinchon_site.core import doorbell
from games.models import Game, Seat

LOBBY = "lobby"


def game_topic(game_id: str) -> str:
    return f"game.{game_id}"


def player_topic(game_id: str, user_id: int) -> str:
    """Reaches one person's sockets at a table, and no spectator's."""
    return f"game.{game_id}.{user_id}"


def ring_table_changed(game: Game) -> None:
    """For a change that is no event: a seat taken or left, a clock stopped."""
    doorbell.ring(game_topic(game.id), {"type": "table"})


def ring_seat(seat: Seat) -> None:
    """For a change that is no event and that only its player may know of: standing orders."""
    if seat.user_id:
        doorbell.ring(player_topic(seat.game_id, seat.user_id))


def ring_lobby(game: Game) -> None:
    if not game.private:
        doorbell.ring(LOBBY, {"type": "lobby"})
