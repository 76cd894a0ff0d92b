"""Sets a game's due times. Its callers hold the lock and save the game."""

from datetime import datetime, timedelta

from games.models import Game, Seat
from games.play.tables import Table

REMINDER_SHARE = 0.25
# How long the table's page shows a showdown: see static/table/showdown.js.
SHOWDOWN = timedelta(seconds=8)
SHOWDOWN_A_SEAT = timedelta(seconds=2)
REMINDER_BEFORE_START = timedelta(minutes=30)
IDLE_WITH_BOTS = timedelta(days=90)
OPEN_LIVE_TABLE = timedelta(hours=1)
OPEN_CORRESPONDENCE_TABLE = timedelta(days=7)

COLUMNS = ["waiting_for_id", "clock_from", "deadline", "remind_at", "expires_at", "bot_due_at"]


def open_until(game: Game) -> datetime:
    time_to_fill = OPEN_LIVE_TABLE if game.is_live else OPEN_CORRESPONDENCE_TABLE
    return (game.starts_at or game.created_at) + time_to_fill


def wait_for_players(game: Game) -> None:
    """At a table with a starting time, `remind_at` is first its reminder and then that time."""
    game.expires_at = open_until(game)
    if game.starts_at:
        reminder = game.starts_at - REMINDER_BEFORE_START
        game.remind_at = reminder if reminder > game.created_at else game.starts_at


def wait_for_move(table: Table, now: datetime, *, new_turn: bool) -> None:
    """One deadline covers a whole turn, so only a new turn sets one."""
    game, seat = table.game, table.seat_on_turn
    alone = len(table.people_still_in) < 2
    game.waiting_for_id = seat.user_id if seat else None
    game.bot_due_at = now if seat and seat.bot else None
    game.expires_at = now + IDLE_WITH_BOTS if seat and alone else None
    if seat is None or seat.bot or alone:
        game.clock_from = game.deadline = game.remind_at = None
    elif new_turn:
        turn = timedelta(seconds=game.turn_seconds)
        game.clock_from = _runs_from(seat, now)
        game.deadline = game.clock_from + turn + _time_for_the_showdown(table, seat)
        game.remind_at = game.deadline - turn * REMINDER_SHARE


def follow_vacation(table: Table, now: datetime) -> None:
    """Moves the deadline so that the time left is the same, counted from the vacation's end."""
    game, seat = table.game, table.seat_on_turn
    if seat is None or game.clock_from is None or game.deadline is None:
        return
    runs_from = _runs_from(seat, now)
    shift = runs_from - max(now, game.clock_from)
    game.clock_from = runs_from
    game.deadline += shift
    if game.remind_at:
        game.remind_at += shift


def _time_for_the_showdown(table: Table, seat: Seat) -> timedelta:
    """Extra time to read the last showdown, added to each player's first turn of a live hand."""
    state, showdown = table.state, table.state.last_showdown
    just_shown = showdown and showdown.hand_number == state.hand_number - 1
    if showdown and just_shown and table.game.is_live and seat.number in state.yet_to_play:
        return SHOWDOWN + SHOWDOWN_A_SEAT * len(showdown.players)
    return timedelta()


def _runs_from(seat: Seat, now: datetime) -> datetime:
    return max(now, seat.away_until or now)
