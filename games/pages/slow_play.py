"""What the table's page needs in order to reach a slow player, remind them or give them time."""

from typing import Any

from accounts.models import User
from accounts.notifications.reach import is_unreachable
from games.play import durations, more_time
from games.play.tables import Table
from games.play.view import timestamp


def offers(table: Table, user: User | None) -> dict[str, Any]:
    game = table.game
    if game.is_over or len(table.people) < 2 or not table.seat_of(user):
        return {}
    is_slow, may_give_time = not game.is_live, more_time.is_allowed(table)
    return {
        "is_slow": is_slow,
        "is_unreachable": is_slow and is_unreachable(user),
        "may_give_time": may_give_time,
        "can_help": is_slow or may_give_time,
        "turn": durations.exact(game.turn_seconds),
        "started_at": timestamp(game.started_at),
    }
