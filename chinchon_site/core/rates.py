"""Rate limits, counted atomically in the cache. CHINCHON_THROTTLE=off lifts them."""

import math
import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from chinchon_site.core.refusals import Throttled
from chinchon_site.core.text import digest


@dataclass(frozen=True)
class Rate:
    """At most `count` uses in each window of `seconds`, which opens at its first use."""

    name: str
    count: int
    seconds: int

    def spend(self, spender: object) -> None:
        if not settings.THROTTLE:
            return
        key = self._key(spender)
        if cache.add(key, 1, self.seconds):
            cache.set(f"{key}:ends", time.time() + self.seconds, self.seconds)
            return
        try:
            used = cache.incr(key)
        except ValueError:  # The window ended between the two calls.
            self.spend(spender)
            return
        if used > self.count:
            raise self._refusal(key)

    def require_left(self, spender: object) -> None:
        """Spends nothing. For a route whose service spends, so that 429 still comes first."""
        key = self._key(spender)
        if settings.THROTTLE and cache.get(key, 0) >= self.count:
            raise self._refusal(key)

    def spend_for(self, request: HttpRequest) -> None:
        """Counts against the account, or without one against the address."""
        self.spend(request.user.pk or client_address(request))

    def _key(self, spender: object) -> str:
        return f"rate:{self.name}:{digest(str(spender))[:32]}"

    def _refusal(self, key: str) -> Throttled:
        ends = cache.get(f"{key}:ends", time.time() + self.seconds)
        return Throttled(max(1, math.ceil(ends - time.time())))


def client_address(request: HttpRequest) -> str:
    """Trusts only as much of X-Forwarded-For as the operator's own proxies wrote."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    hops = [*filter(None, map(str.strip, forwarded)), request.META.get("REMOTE_ADDR", "")]
    return str(hops[max(0, len(hops) - 1 - settings.TRUSTED_PROXIES)])
