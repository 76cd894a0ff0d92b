"""What falls due: reminders, timeouts, expiry. Each is checked again under the game's lock."""

from collections.abc import Callable

from django.db.models import Q

from chinchon_site.core.jobs import handle_due
from games.clocks import uptime
from games.lobby import seating, starting
from games.models import Game
from games.play import moves, notifications, visits
from games.play.tables import Table, locked_table


def sweep() -> None:
    passed = uptime.passed()
    _sweep("deadline", moves.time_out, passed)
    _sweep("remind_at", _remind, passed)
    _sweep("expires_at", _expire, uptime.Passed(passed.live, passed.live))


def _sweep(column: str, act: Callable[[Table], None], passed: uptime.Passed) -> None:
    def handle(game_id: str) -> None:
        with locked_table(game_id) as table:
            due = getattr(table.game, column)
            if due and due <= (passed.live if table.game.is_live else passed.slow):
                act(table)

    games = Game.objects.filter(~uptime.SLOW_GAMES | Q(**{f"{column}__lte": passed.slow}))
    handle_due(games, column, handle, passed.live)


def _remind(table: Table) -> None:
    if not table.has_started:
        starting.keep_time(table)
        return
    if visits.needs_no_reminder(table):
        table.game.remind_at = visits.when_to_ask_again(table.game)
    else:
        table.game.remind_at = None
        notifications.remind(table)
    table.game.save(update_fields=["remind_at"])


def _expire(table: Table) -> None:
    if table.has_started:
        moves.cancel(table, "idle")
    else:
        seating.close_table(table, "table_expired")
