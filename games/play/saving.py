"""Stores what `moves` decided: events, snapshot, clock and notifications, together."""

from collections.abc import Sequence

from django.utils import timezone

from accounts.activity.counting import count
from accounts.activity.models import Figure
from accounts.notifications import inbox
from chinchon_site.core import jobs, pubsub
from chinchon_site.core.prepared import insert, save_columns
from games.engine.events import Event
from games.engine.game import Step
from games.engine.snapshot import FORMAT, to_snapshot
from games.models import Game, LoggedEvent, Seat, Status
from games.play import due_times, notifications
from games.play.series import Series
from games.play.signals import game_cancelled, game_finished
from games.play.tables import Table, games_at
from games.play.topics import (
    game_topic,
    publish_lobby_changed,
    publish_seat_changed,
    publish_table_changed,
)

SEAT_COLUMNS = ["missed", "orders", "total", "place", "left"]
PROGRESS = ["status", "snapshot", "format", "version", "hand_began", "hand_ended_at"]
GAME_COLUMNS = [*PROGRESS, "started_at", "active_at", "ended_at", *due_times.COLUMNS]


class GameUpdate:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.now = timezone.now()
        self._events: list[Event] = []
        self._turn_before = table.state.turns_played if table.has_started else None
        self._seats_before = [_columns(seat, SEAT_COLUMNS) for seat in table.seats]
        self._game_before = _columns(table.game, GAME_COLUMNS)

    def add(self, step: Step) -> None:
        self.table.state = step.state
        self.table.game.started_at = self.table.game.started_at or self.now
        self._events += step.events

    @property
    def affects_other_hands(self) -> bool:
        """Whether it ends a hand of a series, or takes a player out of one."""
        return self.table.game.at_once is not None and any(
            event.type in ("finished", "cancelled", "resigned") or event.public.get("forfeit")
            for event in self._events
        )

    def save(self) -> None:
        table, game = self.table, self.table.game
        self._save_seats()
        if not self._events:
            for seat, before in zip(table.seats, self._seats_before, strict=True):
                if seat.orders != before["orders"]:
                    publish_seat_changed(seat)
            return
        status_before, waited_for = game.status, game.waiting_for_id
        new_turn = table.state.turns_played != self._turn_before
        appended = self._append_events()
        due_times.wait_for_move(table, self.now, new_turn=new_turn)
        self._save_game()
        if not (self._game_before["started_at"] or game.part_of_id):
            count(Figure.GAMES)
        if game.at_once:
            self._update_series()
        elif game.is_over:
            _send_ending(table)
        notifications.announce(table, self._events, waited_for=waited_for, new_turn=new_turn)
        pubsub.publish_entries(game_topic(game.id), appended)
        if new_turn:
            # `announce` has already published to the players whose turn ended or began.
            for seat in table.seats:
                if seat.user_id and seat.user_id not in (waited_for, game.waiting_for_id):
                    inbox.publish_change(seat.user_id, game.id)
        if game.status != status_before or game.hand_began != self._game_before["hand_began"]:
            publish_lobby_changed(game)
        if game.bot_due_at:
            jobs.wake("play_bots")

    def _append_events(self) -> pubsub.Entries:
        game, appended = self.table.game, {}
        for event in self._events:
            game.version += 1
            if event.type == "dealt":
                game.hand_began = game.version
            row = {"number": game.version, "type": event.type, "data": event.to_stored()}
            insert(LoggedEvent(game_id=game.id, at=self.now, **row))
            appended[game.version] = self.now, event, self.table
        return appended

    def _save_game(self) -> None:
        game, state = self.table.game, self.table.state
        if game.stands_for_a_series and state.status != Status.PLAYING:
            game.hand_ended_at = self.now
        else:
            game.status = state.status
        game.snapshot, game.format = to_snapshot(state), FORMAT
        game.active_at = self.now
        game.ended_at = self.now if game.is_over else None
        _save_changes(game, self._game_before)

    def _update_series(self) -> None:
        """Each hand's view shows the others, so their sockets must read it again."""
        game = self.table.game
        if game.part_of_id:
            Game.objects.filter(pk=game.part_of_id).update(active_at=self.now)
        for other in games_at([game.table_id]).exclude(pk=game.id).values_list("pk", flat=True):
            pubsub.publish(game_topic(other))
        self.table.forget_series()

    def _save_seats(self) -> None:
        state = self.table.state
        for seat, before in zip(self.table.seats, self._seats_before, strict=True):
            if state.status != Status.PLAYING and not self.table.game.stands_for_a_series:
                seat.total = state.totals[seat.number]
                seat.place = state.places[seat.number]
                seat.left = seat.number in state.standings.left
            _save_changes(seat, before)


def end_series(hands: Sequence[Table]) -> None:
    """Writes the result to the table's own game, once every hand has ended."""
    table, game = hands[0], hands[0].game
    cancelled = [hand for hand in hands if hand.status == Status.CANCELLED]
    game.status = Status.CANCELLED if cancelled else Status.FINISHED
    game.ended_at = game.active_at = timezone.now()
    game.save(update_fields=["status", "ended_at", "active_at"])
    series = Series([hand.game for hand in hands], len(table.seats))
    for seat, total, place in zip(table.seats, series.totals, series.places, strict=True):
        seat.total, seat.place, seat.left = total, place, seat.number in series.left
        seat.missed = max(hand.seats[seat.number].missed for hand in cancelled or hands)
        seat.save(update_fields=SEAT_COLUMNS)
    _send_ending(table)
    notifications.tell_series_over(table)
    publish_table_changed(game)


def _send_ending(table: Table) -> None:
    signal = game_finished if table.game.status == Status.FINISHED else game_cancelled
    signal.send(Game, table=table)


def _columns(row: Game | Seat, names: list[str]) -> dict[str, object]:
    return {name: getattr(row, name) for name in names}


def _save_changes(row: Game | Seat, before: dict[str, object]) -> None:
    """A column that is written rewrites its indexes, even with the value that it had."""
    if changed := [name for name, value in before.items() if getattr(row, name) != value]:
        save_columns(row, changed)
