"""The hard bot's move, for someone who is practising against bots."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.core.cache import cache

from accounts.models import User
from chinchon_site.core.refusals import Refused, Throttled
from games.bots.advice import advise
from games.engine.moves import move_to_dict
from games.models import Status
from games.play.bot_turns import known_to
from games.play.tables import Table
from games.play.thinking import think
from games.review import wording
from games.review.judging import reason_to_dict

# A request waits for its hint, so only a few of the server's threads may do so at once.
_waiting = threading.BoundedSemaphore(2)
LONGEST_WAIT_SECONDS = 30


def hint_for(table: Table, user: User) -> dict[str, Any]:
    """Takes no lock: `version` tells the caller which position the hint is for."""
    seat = table.require_seat(user)
    if table.status != Status.PLAYING:
        raise Refused("game_not_playing")
    if not table.origin.allows_hints(table):
        raise Refused("hints_not_allowed")
    if table.seat_on_turn != seat:
        raise Refused("not_your_turn")
    with _room_for(user):
        move, reason = think(advise, *known_to(table, seat.number))
    return {
        "version": table.game.version,
        "move": wording.with_text(move_to_dict(move)),
        "reason": wording.explained(reason_to_dict(reason)),
    }


@contextmanager
def _room_for(user: User) -> Iterator[None]:
    """Each player gets one hint at a time, so that nobody can take all the slots."""
    with ExitStack() as held:
        if not cache.add(key := f"hint:{user.pk}", 1, LONGEST_WAIT_SECONDS):
            raise Throttled(1)
        held.callback(cache.delete, key)
        if not _waiting.acquire(timeout=0.1):
            raise Throttled(1)
        held.callback(_waiting.release)
        yield
