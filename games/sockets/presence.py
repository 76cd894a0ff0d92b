"""Who has a table open. Sockets tell each other by the doorbell, so nothing is stored anywhere.

A player's socket says "here" on arriving, when a newcomer asks and on a slow beat, and "gone" on
leaving. One that falls silent, as when its process dies, is forgotten.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic

from chinchon_site.core import doorbell

BEAT_SECONDS = 20.0
SILENT_BEATS = 2.5


class Presence:
    """One socket's part. `seat` is None for a spectator, who is told but not counted."""

    def __init__(self, game_id: str, seat: int | None) -> None:
        self._topic = f"presence.{game_id}"
        self._seat = seat
        self._name = secrets.token_hex(8)
        self._heard: dict[str, tuple[int, float]] = {}
        self._news = asyncio.Event()

    async def follow(self, tell: Callable[[doorbell.Hint], Awaitable[None]]) -> None:
        """Tells which seats are present, and again on each change, until it is cancelled."""
        doorbell.subscribe(self._topic, self._hear)
        try:
            self._say("arrived")
            told, next_beat = None, monotonic() + BEAT_SECONDS
            while True:
                self._news.clear()
                if (seats := self._seats()) != told:
                    await tell({"type": "presence", "seats": seats})
                    told = seats
                with suppress(TimeoutError):
                    async with asyncio.timeout(next_beat - monotonic()):
                        await self._news.wait()
                if monotonic() >= next_beat:
                    self._say("here")
                    next_beat = monotonic() + BEAT_SECONDS
        except (OSError, RuntimeError):  # The caller went away during a send.
            return
        finally:
            doorbell.unsubscribe(self._topic, self._hear)
            self._say("gone")

    def _seats(self) -> list[int]:
        since = monotonic() - BEAT_SECONDS * SILENT_BEATS
        self._heard = {name: last for name, last in self._heard.items() if last[1] > since}
        own = set() if self._seat is None else {self._seat}
        return sorted(own | {seat for seat, _ in self._heard.values()})

    def _say(self, word: str) -> None:
        if self._seat is not None or word == "arrived":
            doorbell.ring_now(self._topic, {"word": word, "from": self._name, "seat": self._seat})

    def _hear(self, hint: doorbell.Hint | None) -> None:
        if hint is None or hint["from"] == self._name:
            return
        if hint["word"] == "arrived":
            self._say("here")
        # A beat from a socket that is already known changes nothing, and most are that.
        if hint["word"] != "here" or hint["from"] not in self._heard:
            self._news.set()
        if hint["word"] == "gone":
            self._heard.pop(hint["from"], None)
        elif hint["seat"] is not None:
            self._heard[hint["from"]] = (hint["seat"], monotonic())
