"""Who has a table open. Processes publish it to each other, so nothing is stored.

Each process publishes its seats when they change, when another asks, and as a heartbeat. The
seats of a process that stops sending heartbeats are dropped.
"""

import asyncio
import json
import secrets
from collections.abc import Callable
from time import monotonic

from chinchon_site.core import pubsub

BEAT_SECONDS = 20.0
SILENT_BEATS = 2.5

Wake = Callable[[], None]

_rooms: dict[str, "Room"] = {}


class Room:
    """This process's sockets at one table. Each is woken when `seats` changes."""

    def __init__(self, game_id: str) -> None:
        self._set_seats([])
        self._game_id, self._topic = game_id, f"presence.{game_id}"
        self._name = secrets.token_hex(8)
        self._everyone: set[Wake] = set()
        self._players: dict[Wake, int] = {}
        self._elsewhere: dict[str, tuple[list[int], float]] = {}
        self._timer = asyncio.get_running_loop().call_later(BEAT_SECONDS, self._beat)
        pubsub.subscribe(self._topic, self._on_message)
        self._publish(asks=True)

    @classmethod
    def enter(cls, game_id: str, seat: int | None, wake: Wake) -> "Room":
        """`seat` is None for a spectator, who is told but not counted."""
        if game_id not in _rooms:
            _rooms[game_id] = cls(game_id)
        room = _rooms[game_id]
        room._everyone.add(wake)
        if seat is not None:
            room._players[wake] = seat
            room._publish()
            room._count()
        return room

    def leave(self, wake: Wake) -> None:
        self._everyone.remove(wake)
        if self._players.pop(wake, None) is not None:
            self._publish()
            self._count()
        if not self._everyone:
            self._timer.cancel()
            pubsub.unsubscribe(self._topic, self._on_message)
            del _rooms[self._game_id]

    def _beat(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(BEAT_SECONDS, self._beat)
        if self._players:
            self._publish()
        since = monotonic() - BEAT_SECONDS * SILENT_BEATS
        self._elsewhere = {name: last for name, last in self._elsewhere.items() if last[1] > since}
        self._count()

    def _count(self) -> None:
        elsewhere = (seat for seats, _ in self._elsewhere.values() for seat in seats)
        if (seats := sorted({*self._players.values(), *elsewhere})) != self.seats:
            self._set_seats(seats)
            for wake in self._everyone:
                wake()

    def _set_seats(self, seats: list[int]) -> None:
        self.seats, self.message = seats, json.dumps({"type": "presence", "seats": seats})

    def _publish(self, *, asks: bool = False) -> None:
        seats = sorted(set(self._players.values()))
        pubsub.publish_remotely(self._topic, {"from": self._name, "seats": seats, "asks": asks})

    def _on_message(self, payload: pubsub.Payload | None) -> None:
        if payload is None:
            return
        if payload["asks"] and self._players:
            self._publish()
        self._elsewhere[payload["from"]] = payload["seats"], monotonic()
        self._count()
