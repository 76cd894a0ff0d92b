"""Reads the lobby once for all of this process's sockets, and hands each one its listing."""

import asyncio
import contextvars
import json
import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from time import monotonic

from channels.db import database_sync_to_async

from accounts.models import User
from accounts.sockets.rechecks import RECHECK_SECONDS
from chinchon_site.core import pubsub
from games.lobby import absence
from games.lobby.board import Board, Choice, Listing
from games.play.topics import LOBBY

logger = logging.getLogger(__name__)

# However many tables change or sockets arrive, readings are this far apart.
LEAST_GAP_SECONDS = 0.5
RETRY_SECONDS = 5
# Moves share this event loop, so the feed pauses after waking this many sockets.
WOKEN_AT_ONCE = 25
PAUSE_SECONDS = 0.002


@dataclass(eq=False)
class Reader:
    user: User | None
    choice: Choice
    # The stamps of the rows that the caller has.
    stamps: str
    listing: Listing | None = None
    sent: Listing | None = None
    note_at: float = 0

    def next_message(self) -> str | None:
        """A slow client skips to the latest listing, so nothing piles up."""
        if self.listing is None or self.listing is self.sent:
            return None
        had, self.stamps, self.sent = self.stamps, self.listing.stamps, self.listing
        return _message(self.listing, had)


class Feed:
    def __init__(self) -> None:
        self._readers: dict[Reader, asyncio.Event] = {}
        self._running: asyncio.Task[None] | None = None

    def add(self, reader: Reader, wakeup: asyncio.Event) -> None:
        self._readers[reader] = wakeup
        if self._running is None or self._running.done():
            self._due = asyncio.Event()
            # It outlives the socket that starts it, and so takes none of its context.
            self._running = asyncio.create_task(self._run(), context=contextvars.Context())
        self._due.set()

    def remove(self, reader: Reader) -> None:
        self._readers.pop(reader, None)

    def _on_message(self, payload: pubsub.Payload | None) -> None:
        self._due.set()

    async def _run(self) -> None:
        pubsub.subscribe(LOBBY, self._on_message)
        try:
            while self._readers:
                self._due.clear()
                try:
                    await self._hand_out()
                except Exception:
                    logger.exception("The lobby could not be read; it will be tried again")
                    await asyncio.sleep(RETRY_SECONDS)
                    continue
                await asyncio.sleep(LEAST_GAP_SECONDS)
                # The recheck finds lost messages, and the tables of hosts who have gone away.
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._due.wait(), RECHECK_SECONDS)
        finally:
            pubsub.unsubscribe(LOBBY, self._on_message)

    async def _hand_out(self) -> None:
        changed = await database_sync_to_async(_read)(list(self._readers))
        for count, (reader, listing) in enumerate(changed.items(), 1):
            reader.listing = listing
            if wakeup := self._readers.get(reader):
                wakeup.set()
            if count % WOKEN_AT_ONCE == 0:
                await asyncio.sleep(PAUSE_SECONDS)


feed = Feed()


def _read(readers: list[Reader]) -> dict[Reader, Listing]:
    """The listings that differ from the last ones handed out."""
    now = monotonic()
    due = [reader for reader in readers if reader.note_at <= now]
    for reader in due:
        reader.note_at = now + RECHECK_SECONDS
    absence.note_presence({reader.user.pk for reader in due if reader.user})
    board, changed = Board(reader.user for reader in readers), {}
    for reader in readers:
        old, new = reader.listing, board.shown_to(reader.user, reader.choice)
        if old is None or (old.stamps, old.more) != (new.stamps, new.more):
            changed[reader] = new
    return changed


@lru_cache(maxsize=64)
def _message(listing: Listing, stamps_had: str) -> str:
    had, rows = set(filter(None, stamps_had.split(","))), listing.open + listing.playing
    head = {
        "type": "changes",
        "open": [row.id for row in listing.open],
        "playing": [row.id for row in listing.playing],
        "more": listing.more,
        "gone": sorted({stamp.partition("-")[0] for stamp in had} - {row.id for row in rows}),
    }
    changed = ",".join(row.json for row in rows if row.stamp not in had)
    return f'{json.dumps(head, separators=(",", ":"))[:-1]},"changed":[{changed}]}}'
