"""Rate limits, counted atomically in the cache. CHINCHON_THROTTLE=off lifts them."""

import ipaddress
import math
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from chinchon_site.core.refusals import Throttled
from chinchon_site.core.text import digest

# The accounts of one address also share a limit: this multiple of one account's, and at least
# LEAST_SHARED, so that 100 players on one network fit.
SHARED_MULTIPLE = 3
LEAST_SHARED = 200
IPV6_PREFIX = 64


class Account(Protocol):
    pk: int
    # The same for all the accounts that share their limits, or empty.
    address_key: str


@dataclass(frozen=True)
class Rate:
    """At most `count` uses in each window of `seconds`, which opens at its first use."""

    name: str
    count: int
    seconds: int
    # Overrides the shared limit of one address's accounts, where the usual one is too generous.
    shared_count: int | None = None

    @cached_property
    def shared(self) -> "Rate":
        count = self.shared_count or max(self.count * SHARED_MULTIPLE, LEAST_SHARED)
        return replace(self, name=f"{self.name}:shared", count=count)

    def spend(self, spender: object, uses: int = 1) -> None:
        if not settings.THROTTLE:
            return
        key = self._key(spender)
        if cache.add(key, uses, self.seconds):
            cache.set(f"{key}:ends", time.time() + self.seconds, self.seconds)
            return
        try:
            used = cache.incr(key, uses)
        except ValueError:  # The window ended between the two calls.
            self.spend(spender, uses)
            return
        if used > self.count:
            with suppress(ValueError):  # Refunds the uses, since a cheaper call may still fit.
                cache.decr(key, uses)
            raise self._refusal(key)

    def require_left(self, spender: object) -> None:
        """Checks without spending, so that a route answers 429 before its service spends."""
        key = self._key(spender)
        if settings.THROTTLE and cache.get(key, 0) >= self.count:
            raise self._refusal(key)

    def spend_by(self, account: Account, uses: int = 1) -> None:
        """Spends the account's own limit first, so that a refused call leaves the shared one."""
        self.spend(account.pk, uses)
        if account.address_key:
            self.shared.spend(account.address_key, uses)

    def spend_for(self, request: HttpRequest) -> None:
        """Counts against the account, or without one against the address."""
        if request.user.is_authenticated:
            self.spend_by(request.user)
        else:
            self.spend(client_address(request))

    def _key(self, spender: object) -> str:
        return f"rate:{self.name}:{digest(str(spender))[:32]}"

    def _refusal(self, key: str) -> Throttled:
        ends = cache.get(f"{key}:ends", time.time() + self.seconds)
        return Throttled(max(1, math.ceil(ends - time.time())))


def crowded() -> Throttled:
    """For a cap that the accounts of one address have reached together."""
    return Throttled(60, _("Too many people are doing this from your network. Try again later."))


def client_address(request: HttpRequest) -> str:
    """Trusts only as much of X-Forwarded-For as the operator's own proxies wrote."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    hops = [*filter(None, map(str.strip, forwarded)), request.META.get("REMOTE_ADDR", "")]
    return _as_counted(hops[max(0, len(hops) - 1 - settings.TRUSTED_PROXIES)])


def _as_counted(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose from, so that counts as one address."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), IPV6_PREFIX), False))
