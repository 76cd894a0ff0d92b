"""A request repeated with the same Idempotency-Key within a day is applied once."""

import json
from collections.abc import Callable
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from chinchon_site.core.idempotency import as_sent, key_of
from chinchon_site.core.prepared import insert
from chinchon_site.core.refusals import Refused
from chinchon_site.core.text import digest
from chinchon_site.core.transactions import write_transaction
from games.models import UsedKey, new_game_id
from games.play.tables import Table

LIFETIME = timedelta(days=1)


def stored_key(user: User, request: HttpRequest) -> str:
    """Release 0.2 stored a key with its quotes, and a repeat of such a request is still one."""
    key, sent = key_of(request), as_sent(request)
    if key != sent:
        in_use = UsedKey.objects.filter(user=user, expires_at__gt=timezone.now())
        return sent if in_use.filter(key=digest(sent)).exists() else key
    return key


def spend_key(user: User, key: str, request: object, game_id: str) -> str | None:
    """Returns the game of the earlier request if this one repeats it, and otherwise None.

    Call it in the transaction that does the work: a refusal then rolls the key back, and the
    unique index makes a simultaneous repeat wait for the first to end.
    """
    if not key:
        return None
    now = timezone.now()
    fingerprint = digest(json.dumps(request, sort_keys=True))
    fresh = {"request": fingerprint, "game_id": game_id, "expires_at": now + LIFETIME}
    if insert(UsedKey(user=user, key=digest(key), **fresh), unless_taken=True):
        return None
    used, created = UsedKey.objects.select_for_update().get_or_create(
        user=user, key=digest(key), defaults=fresh
    )
    if created:
        return None
    if used.expires_at <= now:
        UsedKey.objects.filter(pk=used.pk).update(**fresh)
        return None
    if used.request != fingerprint:
        raise Refused("idempotency_mismatch")
    return used.game_id


def open_once(user: User, key: str, request: object, open_table: Callable[[str], Table]) -> Table:
    """Calls `open_table` with a new id, unless this request is a repeat."""
    game_id = new_game_id()
    with write_transaction():
        if not (earlier := spend_key(user, key, request, game_id)):
            return open_table(game_id)
    return Table.load(earlier)
