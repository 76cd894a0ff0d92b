import asyncio
import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any, Self

from accounts.sockets.base import LogSocket
from games.engine.events import Event
from games.models import Game
from games.play.tables import visible_table
from games.play.topics import game_topic, player_topic
from games.play.view import event_view, events_view
from games.sockets.presence import Presence


class GameSocket(LogSocket):
    """With `?presence=1`, at a game that has started, it also says who has the table open."""

    _presence: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        await super().connect()
        if self._pump and self.query.get("presence") == "1" and self.seats_are_final:
            presence = Presence(self.game_id, self.seat)
            self._presence = asyncio.create_task(
                presence.follow(lambda hint: self.send(json.dumps(hint)))
            )

    async def disconnect(self, code: int) -> None:
        if self._presence:
            self._presence.cancel()
        await super().disconnect(code)

    def admit(self) -> list[str]:
        self.game_id = self.scope["url_route"]["kwargs"]["game_id"]
        table = visible_table(self.game_id, self.user)
        seat = table.seat_of(self.user)
        self.seat = seat.number if seat else None
        self.seats_are_final = table.has_started
        own = [player_topic(self.game_id, self.user.pk)] if self.user else []
        return [game_topic(self.game_id), *own]

    def read(self) -> list[dict[str, Any]]:
        # Until the game starts this caller may leave, and another take the seat and its cards.
        if not self.seats_are_final:
            self.admit()
        return events_view(self.game_id, self.seat, self.after) if self.seats_are_final else []

    def present(self, number: int, entry: tuple[datetime, Event]) -> dict[str, Any] | None:
        return event_view(number, *entry, self.seat) if self.seats_are_final else None

    @classmethod
    def maybe_behind(cls, sockets: Sequence[Self]) -> list[Self]:
        games = Game.objects.filter(pk__in={socket.game_id for socket in sockets})
        versions = dict(games.values_list("pk", "version"))
        return [
            socket
            for socket in sockets
            if not socket.seats_are_final or versions.get(socket.game_id) != socket.after
        ]
