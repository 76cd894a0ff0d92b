"""Stores the clients' `seen` messages in batches, because most of their cost is the commit."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import nullcontext

from channels.db import database_sync_to_async
from django.db import connection

from chinchon_site.core.transactions import write_transaction

logger = logging.getLogger(__name__)

# Well under the time that a live game's push waits to see whether its player is looking.
GATHER_SECONDS = 0.5

Store = Callable[[int], None]

_waiting: dict[Store, int] = {}
_writers: set[asyncio.Task[None]] = set()


def note(store: Store, version: int) -> None:
    """Queues a call of `store` on the database thread. If the queue is idle, it runs at once."""
    _waiting[store] = max(version, _waiting.get(store, 0))
    if not _writers:
        _writers.add(asyncio.create_task(_keep_writing()))


async def _keep_writing() -> None:
    try:
        while versions := dict(_waiting):
            _waiting.clear()
            try:
                await database_sync_to_async(_write)(versions)
            except Exception:
                logger.warning(
                    "`seen` was not stored; the next message says it again", exc_info=True
                )
            await asyncio.sleep(GATHER_SECONDS)
    finally:
        _writers.clear()


def _write(versions: dict[Store, int]) -> None:
    # On PostgreSQL, one transaction for all would lock rows out of order, and could deadlock.
    with nullcontext() if connection.features.has_select_for_update else write_transaction():
        for store, version in versions.items():
            store(version)
