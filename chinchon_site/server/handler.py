"""Runs a request through Django and returns its answer in chunks, for the event loop to send.

A stock WSGI bridge such as a2wsgi sends from the request's thread, so a caller who does not read
holds that thread, and a download goes on after its caller has gone.
"""

import time
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple

import django
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.core.signals import request_started

from chinchon_site.core.asgi import Message
from chinchon_site.core.waits import WAITING, Wait
from chinchon_site.core.workloads import SEATED

CHUNK_BYTES = 64 * 1024
CHUNK_SECONDS = 0.05

# Streaming responses that have more to send, by the number of their request.
_streams: dict[int, tuple[Any, Iterator[bytes]]] = {}


class Chunk(NamedTuple):
    body: bytes
    more: bool


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    first: Chunk
    seated: bool
    wait: Wait | None = None


@cache
def django_handler() -> BaseHandler:
    handler = BaseHandler()
    handler.load_middleware()
    return handler


def set_up_child(overrides: dict[str, Any]) -> None:
    """`overrides` holds the settings that the parent changed after it started."""
    for name, value in overrides.items():
        setattr(settings, name, value)
    django.setup()


def respond(number: int, scope: Message, body: bytes) -> Answer:
    request_started.send(sender=BaseHandler, scope=scope)
    request = ASGIRequest(scope, BytesIO(body))
    # A chunked body has no length, and Django and DRF would read it as empty.
    request.META["CONTENT_LENGTH"] = str(len(body))
    response: Any = django_handler().get_response(request)
    cookies = (("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values())
    headers = [
        (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
        for name, value in [*response.items(), *cookies]
    ]
    if response.streaming and request.method != "HEAD":
        _streams[number] = response, iter(response)
        first = next_chunk(number)
    else:
        response.close()
        first = Chunk(b"" if response.streaming else response.content, more=False)
    seated, wait = request.META.get(SEATED, False), request.META.get(WAITING)
    return Answer(response.status_code, headers, first, seated, wait)


def next_chunk(number: int) -> Chunk:
    body, end, more = bytearray(), time.monotonic() + CHUNK_SECONDS, False
    try:
        for part in _streams[number][1]:
            body += part
            if more := len(body) >= CHUNK_BYTES or time.monotonic() > end:
                break
    finally:
        if not more:
            close_stream(number)
    return Chunk(bytes(body), more)


def close_stream(number: int) -> None:
    if stream := _streams.pop(number, None):
        stream[0].close()
