"""What falls due: reminders, timeouts, expiry. Each is checked again under the game's lock."""

from collections.abc import Callable
from datetime import datetime

from chinchon_site.core.jobs import handle_due
from games.clocks import uptime
from games.lobby import seating
from games.models import Game
from games.play import moves, notifications
from games.play.tables import Table, locked_table


def sweep() -> None:
    until = uptime.up_until()
    _sweep("deadline", moves.time_out, until)
    _sweep("remind_at", _remind, until)
    _sweep("expires_at", _expire, until)


def _sweep(column: str, act: Callable[[Table], None], until: datetime) -> None:
    def handle(game_id: str) -> None:
        with locked_table(game_id) as table:
            due = getattr(table.game, column)
            if due and due <= until:
                act(table)

    handle_due(Game.objects.all(), column, handle, until)


def _remind(table: Table) -> None:
    table.game.remind_at = None
    table.game.save(update_fields=["remind_at"])
    notifications.remind(table)


def _expire(table: Table) -> None:
    if table.has_started:
        moves.cancel(table, "idle")
    else:
        seating.close_table(table, "table_expired")
