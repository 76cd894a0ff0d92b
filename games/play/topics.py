"""The topics that games publish to."""

from accounts.notifications import inbox
from chinchon_site.core import pubsub
from games.models import Game, Seat

LOBBY = "lobby"


def game_topic(game_id: str) -> str:
    return f"game.{game_id}"


def player_topic(game_id: str, user_id: int) -> str:
    """Reaches one person's sockets at a table, and no spectator's."""
    return f"game.{game_id}.{user_id}"


def publish_table_changed(game: Game) -> None:
    """For a change that is no event: a seat taken or left, a clock stopped."""
    pubsub.publish(game_topic(game.id), {"type": "table"})
    for user_id in Seat.objects.filter(game=game.id).values_list("user", flat=True):
        if user_id:
            inbox.publish_change(user_id, game.id)
    publish_lobby_changed(game)


def publish_seat_changed(seat: Seat) -> None:
    """For a change that is no event and that only its player may know of: standing orders."""
    if seat.user_id:
        pubsub.publish(player_topic(seat.game_id, seat.user_id))


def publish_lobby_changed(game: Game) -> None:
    if not game.private:
        pubsub.publish(LOBBY)
