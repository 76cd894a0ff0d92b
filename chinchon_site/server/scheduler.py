"""Decides when and where each request runs. Play has threads of its own, and goes first."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import lru_cache, partial
from itertools import count
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.translation import gettext as _

from chinchon_site.core import backlog
from chinchon_site.core.asgi import (
    Message,
    Receive,
    Send,
    bare_request,
    in_callers_language,
    send_refusal,
)
from chinchon_site.core.processes import ChildProcess
from chinchon_site.core.rates import client_address
from chinchon_site.core.refusals import Throttled, Unavailable
from chinchon_site.core.workloads import Workload, workload_of
from chinchon_site.operations.metrics import REQUESTS
from chinchon_site.server import wsgi
from chinchon_site.server.cors import ANSWER_HEADERS
from chinchon_site.server.pool import Pool
from chinchon_site.server.waiting import WaitingCall

# Requests under way or waiting. One more is refused at once.
MOST_AT_ONCE: dict[Workload, int] = {
    "play": 5000,
    "table": 500,
    "passwords": 100,
    "history": 100,
    "downloads": 16,
    "probes": 100,
    "metrics": 10,
    "other": 500,
}
# The part of each that one token or browser may take, and one address with all its callers.
CALLERS_SHARE, ADDRESSES_SHARE = 1 / 4, 1 / 2
OUTSIDE_THE_URLS: dict[str, Workload] = {
    "/healthz": "probes",
    "/readyz": "probes",
    "/metrics": "metrics",
}
# Even while play never pauses, the rest get a turn this often.
GIVE_WAY_SECONDS = 0.05
CHILD_PATIENCE_SECONDS = 120
MOST_SEATS_KNOWN = 100_000
LONGEST_PATH_CACHED = 200


class Share(NamedTuple):
    workload: Workload
    owner: object
    most: float


class Scheduler:
    def __init__(self) -> None:
        wsgi.handler()
        self._under_way: Counter[Workload] = Counter()
        self._taken: Counter[Share] = Counter()
        self._no_play = asyncio.Event()
        self._numbers = count()
        self._seats: set[int] = set()
        # SQLite has one writer and no network to wait for, so there threads gain nothing.
        alone = connection.vendor == "sqlite"
        chosen = ("SECRET_KEY", "PUSH_KEY", "SITE_URL", "ALLOWED_HOSTS")
        prepare = partial(wsgi.set_up_child, {name: getattr(settings, name) for name in chosen})
        child = Pool(1, process=ChildProcess(CHILD_PATIENCE_SECONDS, prepare))
        self._pools: dict[Workload, Pool] = {
            "play": Pool(settings.HTTP_THREADS, 0.015 * alone, share=int(alone)),
            "table": Pool(2, 0.1 * alone, self._give_way),
            "passwords": Pool(1, before=self._give_way),
            "history": child,
            "downloads": child,
            "probes": Pool(2),
            "metrics": Pool(1),
            "other": Pool(4, 0.1 * alone, self._give_way),
        }

    async def answer(self, scope: Message, body: bytes, receive: Receive, send: Send) -> None:
        path, method = scope["path"], scope["method"]
        route = _route(path) if len(path) > LONGEST_PATH_CACHED else _cached_route(path)
        kind = OUTSIDE_THE_URLS.get(path) or workload_of(route and route.func, method)
        seat = None
        if route and kind == "table":
            seat = _seat(scope, route)
            kind = "other" if seat is None else "play" if seat in self._seats else "table"
        address = client_address(bare_request(scope)) if settings.THROTTLE else ""
        shares = _shares(kind, scope, address) if address else []
        over_share = any(self._taken[share] >= share.most for share in shares)
        if over_share or self._under_way[kind] >= MOST_AT_ONCE[kind]:
            await _refuse(scope, send, over_share=over_share)
            return
        began = time.monotonic()
        with self._taking(shares):
            answer = await self._run(kind, address, scope, body, receive, send)
        if answer is None:
            return
        if answer.seated and seat is not None:
            if len(self._seats) >= MOST_SEATS_KNOWN:
                self._seats.clear()
            self._seats.add(seat)
        if route and self._pools[kind].process:  # Nobody reads the child's own metrics.
            seconds = time.monotonic() - began
            REQUESTS.labels(f"/{route.route}", method, answer.status).observe(seconds)
        if answer.wait:
            pool = self._pools["play" if answer.seated else kind]
            again = partial(pool.run, wsgi.begin, next(self._numbers), scope, body)
            call = WaitingCall(scope, answer.wait, answer, again)
            await _send_later(call.answer(receive, began), scope, send)

    async def _run(
        self,
        kind: Workload,
        address: str,
        scope: Message,
        body: bytes,
        receive: Receive,
        send: Send,
    ) -> wsgi.Answer | None:
        pool, number = self._pools[kind], next(self._numbers)
        # A change stands even if its caller has gone.
        gone = asyncio.ensure_future(receive()) if scope["method"] in ("GET", "HEAD") else None
        is_move = kind == "play" and not gone
        self._under_way[kind] += 1
        try:
            with backlog.holding() if is_move else nullcontext():
                answer = await pool.run(wsgi.begin, number, scope, body, gone=gone, address=address)
                if answer and is_move:
                    backlog.note_answer(answer.status)
            if answer and not answer.wait:
                await _send(answer, send, partial(pool.run, wsgi.carry_on, number, gone=gone))
                if answer.first.more:
                    await pool.run(wsgi.give_up, number)
            return answer
        finally:
            if gone:
                gone.cancel()
            self._under_way[kind] -= 1
            if not self._under_way["play"]:
                self._no_play.set()

    @contextmanager
    def _taking(self, shares: list[Share]) -> Iterator[None]:
        self._taken.update(shares)
        try:
            yield
        finally:
            for share in shares:
                self._taken[share] -= 1
                if not self._taken[share]:
                    del self._taken[share]

    async def _give_way(self) -> None:
        if self._under_way["play"]:
            self._no_play.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(GIVE_WAY_SECONDS):
                    await self._no_play.wait()


async def _send(
    answer: wsgi.Answer, send: Send, next_piece: Callable[[], Awaitable[wsgi.Piece | None]]
) -> None:
    await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
    piece: wsgi.Piece | None = answer.first
    while piece:
        await send({"type": "http.response.body", "body": piece.body, "more_body": piece.more})
        piece = await next_piece() if piece.more else None


async def _send_later(held: Awaitable[wsgi.Answer], scope: Message, send: Send) -> None:
    try:
        answer = await held
    except Throttled as refusal:
        refusal.headers |= ANSWER_HEADERS
        await send_refusal(scope, send, refusal)
        return
    await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
    await send({"type": "http.response.body", "body": answer.first.body})


def _shares(kind: Workload, scope: Message, address: str) -> list[Share]:
    """Credentials are not checked yet and can be made up, so the address always counts too."""
    most, caller = MOST_AT_ONCE[kind], (address, *_credentials(scope))
    return [Share(kind, caller, most * CALLERS_SHARE), Share(kind, address, most * ADDRESSES_SHARE)]


async def _refuse(scope: Message, send: Send, *, over_share: bool) -> None:
    with in_callers_language(scope):
        busy = Unavailable(_("The site is very busy. Try again in a moment."))
        refusal = Throttled(1) if over_share else busy
    refusal.headers |= ANSWER_HEADERS
    await send_refusal(scope, send, refusal)


def _route(path: str) -> ResolverMatch | None:
    try:
        return resolve(path)
    except Resolver404:
        return None


_cached_route = lru_cache(4096)(_route)


def _seat(scope: Message, route: ResolverMatch) -> int | None:
    """Tells one caller at one game from another, with no query. None without credentials."""
    credentials = _credentials(scope)
    return hash((route.kwargs["game_id"], *credentials)) if credentials else None


def _credentials(scope: Message) -> list[bytes]:
    session = settings.SESSION_COOKIE_NAME.encode()
    return [
        value
        for name, value in scope["headers"]
        if name == b"authorization" or (name == b"cookie" and session in value)
    ]
