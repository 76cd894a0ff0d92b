"""The cache in Redis, which falls back to this process's memory while Redis does not answer.

It holds counters and claims. Losing them loosens a limit for a moment; waiting would stop moves.
"""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Any

from django.conf import settings
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 0.5
# After a failure, Redis is not tried again for this long.
RETRY_SECONDS = 2
# Django's `incr` is two commands. A key that expires between them comes back with no expiry.
INCREMENT_IF_THERE = (
    "return redis.call('exists', KEYS[1]) == 1 and redis.call('incrby', KEYS[1], ARGV[1])"
)


@cache
def redis_client() -> Redis:
    return Redis.from_url(
        settings.REDIS_URL,
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 0),
    )


class _Client(RedisCacheClient):
    def get_client(self, key: Any = None, *, write: bool = False) -> Any:
        return redis_client()

    def incr(self, key: Any, delta: int) -> int:
        count = self.get_client().eval(INCREMENT_IF_THERE, 1, key, delta)
        if count is None:
            raise ValueError(f"Key '{key}' not found.")
        return int(count)


def _with_fallback(name: str) -> Callable[..., Any]:
    def method(self: "RedisOrMemory", *arguments: Any, **options: Any) -> Any:
        if time.monotonic() >= RedisOrMemory.retry_at:
            try:
                return getattr(self.redis, name)(*arguments, **options)
            except RedisError as error:
                logger.info("The cache is in memory for now: %s", error)
                RedisOrMemory.retry_at = time.monotonic() + RETRY_SECONDS
        return getattr(self.memory, name)(*arguments, **options)

    return method


class RedisOrMemory(BaseCache):
    # Each thread has its own instance. This is on the class, so that one failure warns them all.
    retry_at = 0.0

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.memory = LocMemCache("fallback", params)
        self.redis = RedisCache(location, {**params, "OPTIONS": {}})
        self.redis._class = _Client  # type: ignore[attr-defined]

    add = _with_fallback("add")
    get = _with_fallback("get")
    set = _with_fallback("set")
    touch = _with_fallback("touch")
    delete = _with_fallback("delete")
    incr = _with_fallback("incr")
    get_many = _with_fallback("get_many")
    clear = _with_fallback("clear")
