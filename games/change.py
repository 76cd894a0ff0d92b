"""Stores what `play` decided: the events, the snapshot, the clock and the notices, together."""

from django.utils import timezone

from accounts.base import doorbell, jobs
from games import clock, notices
from games.engine.events import Event
from games.engine.game import Step
from games.engine.snapshot import FORMAT, to_snapshot
from games.models import Game, LoggedEvent, Seat, Status
from games.signals import game_finished
from games.tables import Table
from games.topics import game_topic, ring_lobby

SEAT_COLUMNS = ["missed", "orders", "total", "place", "left"]


class Change:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.now = timezone.now()
        self._events: list[Event] = []
        self._turn_before = table.state.turns_played if table.has_started else None
        self._seats_before = [_columns(seat) for seat in table.seats]

    def add(self, step: Step) -> None:
        self.table.state = step.state
        self.table.game.started_at = self.table.game.started_at or self.now
        self._events += step.events

    def save(self) -> None:
        table, game = self.table, self.table.game
        self._save_seats()
        if not self._events:
            return
        status_before, waited_for = game.status, game.waiting_for_id
        new_turn = table.state.turns_played != self._turn_before
        self._append_events()
        clock.wait_for_move(table, self.now, new_turn=new_turn)
        self._save_game()
        if game.status == Status.FINISHED:
            game_finished.send(Game, table=table)
        notices.announce(table, self._events, waited_for=waited_for, new_turn=new_turn)
        doorbell.ring(game_topic(game.id))
        if game.status != status_before:
            ring_lobby(game)
        if game.bot_due_at:
            jobs.wake("play_bots")

    def _append_events(self) -> None:
        game, rows = self.table.game, []
        for event in self._events:
            game.version += 1
            if event.type == "dealt":
                game.hand_began = game.version
            data = event.to_stored()
            rows.append(
                LoggedEvent(game=game, number=game.version, type=event.type, data=data, at=self.now)
            )
        LoggedEvent.objects.bulk_create(rows)

    def _save_game(self) -> None:
        game, state = self.table.game, self.table.state
        game.status = state.status
        game.snapshot, game.format = to_snapshot(state), FORMAT
        game.active_at = self.now
        game.ended_at = self.now if game.is_over else None
        progress = ["status", "snapshot", "format", "version", "hand_began"]
        game.save(update_fields=[*progress, "started_at", "active_at", "ended_at", *clock.COLUMNS])

    def _save_seats(self) -> None:
        state = self.table.state
        for seat, before in zip(self.table.seats, self._seats_before, strict=True):
            if state.status != Status.PLAYING:
                seat.total = state.totals[seat.number]
                seat.place = state.places[seat.number]
                seat.left = seat.number in state.standings.left
            if _columns(seat) != before:
                seat.save(update_fields=SEAT_COLUMNS)


def _columns(seat: Seat) -> list[object]:
    return [getattr(seat, name) for name in SEAT_COLUMNS]
