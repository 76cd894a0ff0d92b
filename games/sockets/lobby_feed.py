"""Reads the lobby once for all of this process's sockets, and hands each one its listing."""

import asyncio
import contextvars
import json
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from time import monotonic

from channels.db import database_sync_to_async

from accounts.models import User
from chinchon_site.core import pubsub
from games.lobby import absence
from games.lobby.board import Board, Choice, Listing
from games.play.topics import LOBBY

logger = logging.getLogger(__name__)

# However many tables change or sockets arrive, readings are this far apart.
LEAST_GAP_SECONDS = 0.5
# This finds a lost message, and what is not published: a block, a new name, a host who has left.
LONGEST_GAP_SECONDS = 5.0
NOTED_EVERY_SECONDS = 30
# Moves come and go on the same loop, so it is given back after this many sockets.
WOKEN_AT_ONCE = 25
PAUSE_SECONDS = 0.002


@dataclass(eq=False)
class Reader:
    user: User | None
    choice: Choice
    # The stamps of the rows that the caller has.
    stamps: str
    listing: Listing | None = None
    news: asyncio.Event = field(default_factory=asyncio.Event)
    note_at: float = 0

    async def next_message(self) -> str:
        """A caller who reads slowly skips to the latest listing, so nothing piles up."""
        await self.news.wait()
        self.news.clear()
        assert self.listing
        had, self.stamps = self.stamps, self.listing.stamps
        return _message(self.listing, had)


class Feed:
    def __init__(self) -> None:
        self._readers: set[Reader] = set()
        self._running: asyncio.Task[None] | None = None

    def add(self, reader: Reader) -> None:
        self._readers.add(reader)
        if self._running is None or self._running.done():
            self._due = asyncio.Event()
            # It outlives the socket that starts it, and so takes none of its context.
            self._running = asyncio.create_task(self._run(), context=contextvars.Context())
        self._due.set()

    def remove(self, reader: Reader) -> None:
        self._readers.discard(reader)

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
                await asyncio.sleep(LEAST_GAP_SECONDS)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._due.wait(), LONGEST_GAP_SECONDS)
        finally:
            pubsub.unsubscribe(LOBBY, self._on_message)

    async def _hand_out(self) -> None:
        changed = await database_sync_to_async(_read)(list(self._readers))
        for count, (reader, listing) in enumerate(changed.items(), 1):
            reader.listing = listing
            reader.news.set()
            if count % WOKEN_AT_ONCE == 0:
                await asyncio.sleep(PAUSE_SECONDS)


feed = Feed()


def _read(readers: list[Reader]) -> dict[Reader, Listing]:
    """The listings that differ from the last ones handed out."""
    now = monotonic()
    due = [reader for reader in readers if reader.note_at <= now]
    for reader in due:
        reader.note_at = now + NOTED_EVERY_SECONDS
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
