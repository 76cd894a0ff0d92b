"""The cap on open sockets. Each holds one of its owner's numbered slots, on a lease in the cache.

Taking a slot is atomic, so the cap is exact across processes. The slots of a process that died
are free once their leases end. CHINCHON_THROTTLE=off lifts the cap.
"""

import random
import secrets
from time import monotonic

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _

from chinchon_site.core.rates import Account, crowded
from chinchon_site.core.refusals import Throttled

MOST_SOCKETS_AN_ACCOUNT = 100
MOST_SOCKETS_AN_ADDRESS = 200
# For accounts that share an address: enough for a hall of 100 players with five sockets each.
MOST_SHARED_SOCKETS = 500
LEASE_SECONDS = 90
RETRY_SECONDS = 10


class Slot:
    __slots__ = ("_holder", "_key", "_most", "_owner", "_released", "_renewed", "shared")
    _renewed: float

    def __init__(self, owner: str, most: int) -> None:
        self._owner, self._most, self._holder = owner, most, secrets.token_hex(8)
        self._released = False
        # The slot that the same socket holds among those of its owner's address.
        self.shared: Slot | None = None
        if not self._take():
            detail = _("You already have %(count)d live connections open. Close one first.")
            raise Throttled(RETRY_SECONDS, detail % {"count": most})

    def renew(self) -> None:
        """Cheap to call often. If the cache has forgotten the slot, this takes another."""
        if self._released or monotonic() - self._renewed < LEASE_SECONDS / 6:
            return
        self._renewed = monotonic()
        if not (self._is_held() and cache.touch(self._key, LEASE_SECONDS)):
            self._take()
        if self.shared:
            self.shared.renew()

    def release(self) -> None:
        self._released = True
        if self._is_held():
            cache.delete(self._key)
        if self.shared:
            self.shared.release()

    def _is_held(self) -> bool:
        return bool(cache.get(self._key) == self._holder)

    def _take(self) -> bool:
        # Few owners are near the cap, so a guess usually saves reading all their slots.
        if self._claim(self._key_of(random.randrange(self._most))):
            return True
        keys = [self._key_of(number) for number in range(self._most)]
        return any(map(self._claim, set(keys) - set(cache.get_many(keys))))

    def _claim(self, key: str) -> bool:
        self._key, self._renewed = key, monotonic()
        return cache.add(key, self._holder, LEASE_SECONDS)

    def _key_of(self, number: int) -> str:
        return f"socket:{self._owner}:{number}"


def take_slot(account: Account | None, address: str) -> Slot | None:
    """Counts against the account, or without one against the address. Raises Throttled."""
    if not settings.THROTTLE:
        return None
    if account is None:
        return Slot(f"address:{address.encode().hex()[:100]}", MOST_SOCKETS_AN_ADDRESS)
    slot = Slot(f"account:{account.pk}", MOST_SOCKETS_AN_ACCOUNT)
    if account.address_key:
        try:
            slot.shared = Slot(f"shared:{account.address_key}", MOST_SHARED_SOCKETS)
        except Throttled:
            slot.release()
            raise crowded() from None
    return slot
