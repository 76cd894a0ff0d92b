"""Recognises a repeated request, such as a retried move or a form sent twice, by its key."""

from django.utils import timezone

from accounts.models import UsedKey
from chinchon_site.core.prepared import execute
from chinchon_site.core.refusals import Refused
from chinchon_site.core.text import digest

DAY = 24 * 3600
# Stores a key unless it is in use. The ORM cannot put a condition on an upsert.
SPEND = f"""
    INSERT INTO {UsedKey._meta.db_table} AS used (owner, "key", request, result, expires)
    VALUES (%s, %s, %s, %s, %s)
    ON CONFLICT (owner, "key") DO UPDATE
    SET request = excluded.request, result = excluded.result, expires = excluded.expires
    WHERE used.expires <= %s
    RETURNING 1
"""


def find_repeat(
    owner: int | str,
    key: str,
    *,
    request: str = "",
    result: str = "",
    lifetime: int | None = DAY,
    mismatch: str = "",
) -> UsedKey | None:
    """Returns the earlier use of the key. If there is none, it stores this one and returns None.

    Call it in the transaction that does the work: a refusal then rolls the key back, and a
    simultaneous repeat waits for the first to end. The same key with another `request` is
    refused, with `mismatch` as the detail. A request with an empty key is never a repeat.
    """
    if not key:
        return None
    now = int(timezone.now().timestamp())
    owner, key_hash, request_hash = str(owner), _hashed(key), _hashed(request)
    expires = None if lifetime is None else now + lifetime
    if execute(SPEND, [owner, key_hash, request_hash, result, expires, now]):
        return None
    earlier = UsedKey.objects.get(owner=owner, key=key_hash)
    if earlier.request != request_hash:
        raise Refused("idempotency_mismatch", mismatch)
    return earlier


def _hashed(text: str) -> int:
    """60 bits fit an integer column, and are plenty to tell one owner's keys apart."""
    return int(digest(text)[:15], 16)
