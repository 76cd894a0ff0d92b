"""Reads and serialises a game's changes once for all of this process's sockets at that game."""

import asyncio
import json
import logging
from datetime import datetime
from time import monotonic
from typing import Any, Protocol

from channels.db import database_sync_to_async
from django.core.exceptions import SynchronousOnlyOperation
from django.utils import translation

from accounts.models import User
from chinchon_site.core import pubsub
from chinchon_site.core.paging import LOG_PAGE
from games.engine.events import Event
from games.play.tables import Table
from games.play.topics import game_topic
from games.play.view import event_view, stored_events, view_json

logger = logging.getLogger(__name__)

_feeds: dict[str, "Feed"] = {}


class SharedEvent:
    """An event, with its message for each seat that has asked. Spectators share seat None."""

    def __init__(self, number: int, at: datetime, event: Event) -> None:
        self._logged = number, at, event
        self._texts: dict[int | None, str] = {}

    def seen_by(self, seat: int | None) -> dict[str, Any]:
        return event_view(*self._logged, seat)

    def text(self, seat: int | None) -> str:
        if seat not in self._texts:
            self._texts[seat] = json.dumps(self.seen_by(seat))
        return self._texts[seat]


class SharedTable:
    """A table at one moment, with its `view` message for each seat and language that has asked."""

    def __init__(self, table: Table, read_at: float = 0) -> None:
        self.table = table
        self.version = table.game.version
        # A table can change with no event, so for equal versions the later read wins.
        self.freshness = self.version, read_at
        self._texts: dict[tuple[int | None, str], str] = {}

    async def text(self, user: User | None, language: str) -> str:
        try:
            return self._text(user, language)
        except (
            SynchronousOnlyOperation
        ):  # Some views need a query, as for an open table's reservations.
            return str(await database_sync_to_async(self._text)(user, language))

    def _text(self, user: User | None, language: str) -> str:
        seat = self.table.seat_of(user)
        key = seat.number if seat else None, language
        if key not in self._texts:
            with translation.override(language):
                view = view_json(self.table, user).decode()
            self._texts[key] = f'{{"type":"view","view":{view}}}'
        return self._texts[key]


class Follower(Protocol):
    seat: int | None

    def take_news(self, events: dict[int, SharedEvent], table: SharedTable | None) -> None: ...

    def take_payload(self, payload: pubsub.Payload) -> None: ...

    def recheck(self) -> None: ...


class Feed:
    """Gives its followers every event after `version`. They read earlier ones themselves."""

    def __init__(self, game_id: str, version: int) -> None:
        self._game_id, self.version = game_id, version
        self._followers: set[Follower] = set()
        self._must_read = False
        self._reading: asyncio.Task[None] | None = None
        pubsub.subscribe(game_topic(game_id), self._on_message, self._take)

    @classmethod
    def join(cls, game_id: str, version: int, follower: Follower) -> "Feed":
        if game_id not in _feeds:
            _feeds[game_id] = cls(game_id, version)
        _feeds[game_id]._followers.add(follower)
        return _feeds[game_id]

    def leave(self, follower: Follower) -> None:
        self._followers.remove(follower)
        if not self._followers:
            pubsub.unsubscribe(game_topic(self._game_id), self._on_message)
            del _feeds[self._game_id]

    def _on_message(self, payload: pubsub.Payload | None) -> None:
        if payload is not None:
            for follower in self._followers:
                follower.take_payload(payload)
        self._must_read = True
        self._reading = self._reading or asyncio.create_task(self._keep_up())

    def _take(self, saved: pubsub.Entries) -> None:
        if min(saved) > self.version + 1:
            self._on_message(None)
            return
        events = {n: SharedEvent(n, at, event) for n, (at, event, _table) in saved.items()}
        *_, table = saved[max(saved)]
        # One transaction may save a table twice, and then only the later message matches it.
        self._broadcast(events, SharedTable(table) if table.game.version == max(saved) else None)

    def _broadcast(self, events: dict[int, SharedEvent], table: SharedTable | None) -> None:
        self.version = max([self.version, *events])
        for follower in sorted(self._followers, key=lambda each: each.seat is None):
            follower.take_news(events, table)

    async def _keep_up(self) -> None:
        while self._must_read:
            self._must_read = False
            try:
                self._broadcast(*await database_sync_to_async(self._read)())
            except Exception:
                logger.info("A game could not be read; each socket tries for itself", exc_info=True)
                for follower in self._followers:
                    follower.recheck()
        self._reading = None

    def _read(self) -> tuple[dict[int, SharedEvent], SharedTable]:
        known, now = self.version, monotonic()
        table = SharedTable(Table.load(self._game_id), now)
        if table.version <= known:
            return {}, table
        logged = stored_events(self._game_id, max(known, table.version - LOG_PAGE))
        return {row[0]: SharedEvent(*row) for row in logged if row[0] <= table.version}, table
