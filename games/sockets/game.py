import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic
from typing import Any, Self

from accounts.sockets.base import LogSocket
from chinchon_site.core import pubsub
from chinchon_site.core.refusals import Refused
from chinchon_site.core.serializers import read_query
from games.models import Game
from games.play import seen
from games.play.event_wording import EventOptions, with_text
from games.play.tables import Table, visible_table
from games.play.topics import player_topic
from games.play.view import events_view
from games.sockets import seen_queue
from games.sockets.feed import Feed, SharedEvent, SharedTable
from games.sockets.presence import Room


class GameSocket(LogSocket):
    """A game's events.

    `?text=true` adds their sentences, `?view=1` the view after them, and `?presence=1` who is
    there.
    """

    model = Game
    seat: int | None
    _feed: Feed | None = None
    _room: Room | None = None
    _table_read: SharedTable | None = None
    _table_to_show: SharedTable | None = None
    _freshest = (-1, 0.0)

    async def connect(self) -> None:
        await super().connect()
        if not self._sender:
            return
        self._feed = Feed.join(self.game_id, self._version_admitted, self)
        if self.query.get("presence") == "1" and self.seats_are_final:
            self._room = Room.enter(self._table_id, self.seat, self._wakeup.set)

    async def disconnect(self, code: int) -> None:
        if self._feed:
            self._feed.leave(self)
        if self._room:
            self._room.leave(self._wakeup.set)
        await super().disconnect(code)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._sender and self.seat is not None and (version := _seen_in(text_data)) is not None:
            seen_queue.note(self._mark_seen, version)
        await super().receive(text_data, bytes_data)

    def admit(self) -> list[str]:
        self.game_id = self.row_id = self.scope["url_route"]["kwargs"]["game_id"]
        self._wants_text = read_query(EventOptions, self.query)["text"]
        game = self._find_my_place().game
        self._version_admitted, self._table_id = game.version, game.table_id
        return [player_topic(self.game_id, self.user.pk)] if self.user else []

    def read(self) -> list[dict[str, Any]]:
        # Until the game starts this caller may leave, and another take the seat and its cards.
        if self.seats_are_final and not self._wants_view:
            return self._worded(events_view(self.game_id, self.seat, self.after))
        now = monotonic()
        table = Table.load(self.game_id) if self.seats_are_final else self._find_my_place()
        self._table_read = SharedTable(table, now)
        if table.game.version <= self.after:
            return []
        events = events_view(self.game_id, self.seat, self.after)
        return self._worded([event for event in events if event["number"] <= table.game.version])

    def present(self, entry: SharedEvent) -> str:
        if self._wants_text:
            return json.dumps(*self._worded([entry.seen_by(self.seat)]))
        return entry.text(self.seat)

    def take_news(self, events: dict[int, SharedEvent], table: SharedTable | None) -> None:
        if self.seats_are_final:
            self._offer(table)
            self._take(events)
        else:
            self._on_message(None)

    def take_payload(self, payload: pubsub.Payload) -> None:
        if self.seats_are_final:
            self._pass_on(payload)
        else:  # Forwarded after `read` has checked that the caller may still see the table.
            self._on_message(payload)

    @classmethod
    def maybe_behind(cls, sockets: Sequence[Self]) -> list[Self]:
        unstarted = [socket for socket in sockets if not socket.seats_are_final]
        return [*super().maybe_behind(sockets), *unstarted]

    @property
    def _wants_view(self) -> bool:
        return self.query.get("view") == "1"

    def _find_my_place(self) -> Table:
        table = visible_table(self.game_id, self.user)
        seat = table.seat_of(self.user)
        self.seat = seat.number if seat else None
        self._table_for_names = table if self._wants_text else None
        self.seats_are_final = table.has_started
        return table

    def _worded(self, events: list[dict[str, Any]]) -> list[dict[str, Any]]:
        if not self._table_for_names:
            return events
        with self.in_language_of_texts():
            return [with_text(event, self._table_for_names, self.seat) for event in events]

    def _mark_seen(self, version: int) -> None:
        assert self.user
        with suppress(Refused):
            seen.RATE.spend_by(self.user)
            if self.may_play:
                seen.mark_seen(self.game_id, self.user.pk, version)

    def _offer(self, table: SharedTable | None) -> None:
        if table and self._wants_text:
            self._table_for_names = table.table
        if table and self._wants_view and table.freshness > self._freshest:
            self._table_to_show, self._freshest = table, table.freshness

    async def _send_news(self) -> None:
        await super()._send_news()
        self._offer(self._table_read)
        self._table_read = None
        if self._table_to_show and self.seat is not None:
            await asyncio.sleep(0)  # The other players get the events before a view is built.
        if (table := self._table_to_show) and table.version <= self.after:
            self._table_to_show = None
            await self._send_if_changed("view", await table.text(self.user, self.language))
        if self._room:
            await self._send_if_changed("presence", self._room.message)


def _seen_in(text: str | None) -> int | None:
    """The version in a `seen` message. None for anything else."""
    with suppress(ValueError, RecursionError):
        match json.loads(text or ""):
            case {"type": "seen", "version": version} if type(version) is int and version >= 0:
                return version
    return None
