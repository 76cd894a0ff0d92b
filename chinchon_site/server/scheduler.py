"""The ASGI application for HTTP: it decides when and in which pool of threads each request runs.

With one pool for everything, eight slow pages would take every thread and keep all moves waiting.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from itertools import count

from django.conf import settings
from django.db import connection
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.translation import gettext as _

from chinchon_site.core import asgi, backlog
from chinchon_site.core.asgi import Message, Receive, Send
from chinchon_site.core.processes import ChildProcess
from chinchon_site.core.rates import client_address
from chinchon_site.core.refusals import Refused, Throttled, Unavailable
from chinchon_site.core.workloads import Workload, workload_of
from chinchon_site.operations.metrics import REQUESTS
from chinchon_site.operations.middleware import PROBES
from chinchon_site.server import handler
from chinchon_site.server.body import read_body
from chinchon_site.server.cors import ANSWER_HEADERS
from chinchon_site.server.pool import Pool
from chinchon_site.server.waiting import WaitingCall

# Requests that are running or queued. One more is refused at once.
MOST_AT_ONCE: dict[Workload, int] = {
    "play": 5000,
    "table": 500,
    "passwords": 100,
    "history": 100,
    "downloads": 16,
    "probes": 100,
    "other": 500,
}
# The part of each limit that one token or browser may use, and that one address may use.
CALLERS_SHARE, ADDRESSES_SHARE = 1 / 4, 1 / 2
# The longest that another request waits for play to pause.
GIVE_WAY_SECONDS = 0.05
CHILD_TIMEOUT_SECONDS = 120
MOST_SEATS_KNOWN = 100_000


class Scheduler:
    def __init__(self) -> None:
        handler.django_handler()  # Loads the middleware now, and not during the first request.
        self._under_way: Counter[Hashable] = Counter()
        self._no_play = asyncio.Event()
        self._numbers = count()
        # Callers who are known to have a seat in a game, as keys made by `_seat_key`.
        self._seats: set[int] = set()
        # SQLite has one writer and no network to wait for, so there threads gain nothing.
        sqlite = connection.vendor == "sqlite"
        names = ("SECRET_KEY", "PUSH_KEY", "SITE_URL", "ALLOWED_HOSTS")
        set_up = partial(handler.set_up_child, {name: getattr(settings, name) for name in names})
        child = Pool(1, process=ChildProcess(CHILD_TIMEOUT_SECONDS, set_up))
        self._pools: dict[Workload, Pool] = {
            "play": Pool(settings.HTTP_THREADS, 0.015 * sqlite, share=int(sqlite)),
            "table": Pool(2, 0.1 * sqlite, self._give_way),
            "passwords": Pool(1, before=self._give_way),
            "history": child,
            "downloads": child,
            "probes": Pool(4),
            "other": Pool(4, 0.1 * sqlite, self._give_way),
        }

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        try:
            if (body := await read_body(scope, receive)) is not None:
                await self._answer(scope, body, receive, send)
        except Refused as refusal:
            refusal.headers |= ANSWER_HEADERS
            await asgi.send_refusal(scope, send, refusal)

    async def _answer(self, scope: Message, body: bytes, receive: Receive, send: Send) -> None:
        path, method = scope["path"], scope["method"]
        route, seat = _route(path), None
        kind: Workload = "probes" if path in PROBES else workload_of(route and route.func, method)
        if route and kind == "table":
            seat = _seat_key(scope, route)
            kind = "other" if seat is None else "play" if seat in self._seats else "table"
        address = client_address(asgi.bare_request(scope)) if settings.THROTTLE else ""
        began = time.monotonic()
        with self._admit(kind, address, scope):
            answer = await self._run(kind, address, scope, body, receive, send)
        if answer is None:
            return
        if answer.seated and seat is not None:
            if len(self._seats) >= MOST_SEATS_KNOWN:
                self._seats.clear()
            self._seats.add(seat)
        if route and self._pools[kind].process:  # /metrics cannot see what the child counts.
            seconds = time.monotonic() - began
            REQUESTS.labels(f"/{route.route}", method, answer.status).observe(seconds)
        if answer.wait:
            pool = self._pools["play" if answer.seated else kind]
            again = partial(pool.run, handler.respond, next(self._numbers), scope, body)
            call = WaitingCall(scope, answer.wait, answer, again)
            await _send_start(send, await call.answer(receive, began))

    @contextmanager
    def _admit(self, kind: Workload, address: str, scope: Message) -> Iterator[None]:
        """Counts the request against its workload's limit and its caller's share, or refuses it."""
        most = MOST_AT_ONCE[kind]
        limits: dict[Hashable, float] = {kind: most}
        if address:
            # Credentials are not checked yet and can be made up, so the address counts too.
            limits[kind, address] = most * ADDRESSES_SHARE
            limits[kind, address, _credentials(scope)] = most * CALLERS_SHARE
        if reached := [key for key, limit in limits.items() if self._under_way[key] >= limit]:
            with asgi.in_callers_language(scope):
                if reached == [kind]:
                    raise Unavailable(_("The site is very busy. Try again in a moment."))
                raise Throttled(1)
        self._under_way.update(limits.keys())
        try:
            yield
        finally:
            for key in limits:
                self._under_way[key] -= 1
                if not self._under_way[key]:
                    del self._under_way[key]
            if not self._under_way["play"]:
                self._no_play.set()

    async def _run(
        self,
        kind: Workload,
        address: str,
        scope: Message,
        body: bytes,
        receive: Receive,
        send: Send,
    ) -> handler.Answer | None:
        """Sends the answer, unless `wait=` holds it back. Returns None if the caller has gone."""
        pool, number = self._pools[kind], next(self._numbers)
        # Only a read is dropped when its caller disconnects. A write goes ahead.
        gone = asyncio.ensure_future(receive()) if scope["method"] in ("GET", "HEAD") else None
        is_move, run = kind == "play" and not gone, partial(pool.run, gone=gone)
        try:
            with backlog.pending_move() if is_move else nullcontext():
                answer = await run(handler.respond, number, scope, body, address=address)
                if answer and is_move:
                    backlog.note_answer(answer.status)
            if answer and not answer.wait:
                await _send_start(send, answer)
                chunk: handler.Chunk | None = answer.first
                while chunk and chunk.more and (chunk := await run(handler.next_chunk, number)):
                    await _send_chunk(send, chunk)
                if chunk is None:
                    await pool.run(handler.close_stream, number)
            return answer
        finally:
            if gone:
                gone.cancel()

    async def _give_way(self) -> None:
        if self._under_way["play"]:
            self._no_play.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._no_play.wait(), GIVE_WAY_SECONDS)


async def _send_start(send: Send, answer: handler.Answer) -> None:
    await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
    await _send_chunk(send, answer.first)


async def _send_chunk(send: Send, chunk: handler.Chunk) -> None:
    await send({"type": "http.response.body", "body": chunk.body, "more_body": chunk.more})


def _route(path: str) -> ResolverMatch | None:
    try:
        return resolve(path)
    except Resolver404:
        return None


def _seat_key(scope: Message, route: ResolverMatch) -> int | None:
    """Identifies one caller at one game without a query. A caller with no credentials has none."""
    credentials = _credentials(scope)
    return hash((route.kwargs["game_id"], credentials)) if credentials else None


def _credentials(scope: Message) -> tuple[bytes, ...]:
    session = settings.SESSION_COOKIE_NAME.encode()
    return tuple(
        value
        for name, value in scope["headers"]
        if name == b"authorization" or (name == b"cookie" and session in value)
    )
