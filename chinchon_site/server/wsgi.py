"""Runs a request through Django a piece at a time, so that no thread waits for a caller."""

import time
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple

import django
from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from chinchon_site.core.waits import WAITING, Wait
from chinchon_site.core.workloads import SEATED

PIECE_BYTES = 64 * 1024
PIECE_SECONDS = 0.05

_unfinished: dict[int, tuple[Any, Iterator[bytes]]] = {}


class Piece(NamedTuple):
    body: bytes
    more: bool


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    first: Piece
    seated: bool
    wait: Wait | None = None


@cache
def handler() -> WSGIHandler:
    return WSGIHandler()


def set_up_child(chosen: dict[str, Any]) -> None:
    """`chosen` holds the settings that the parent worked out after its own start."""
    for name, value in chosen.items():
        setattr(settings, name, value)
    django.setup()


def begin(number: int, scope: Any, body: bytes) -> Answer:
    environ: Any = build_environ(scope, BytesIO(body))  # type: ignore[arg-type]
    # Without a length, WSGI would read a chunked body as empty.
    environ["CONTENT_LENGTH"] = str(len(body))
    headers: list[tuple[bytes, bytes]] = []

    def start_response(status: str, texts: list[tuple[str, str]], *error: Any) -> Any:
        headers.extend(
            (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in texts
        )

    response: Any = handler()(environ, start_response)
    seated = environ.get(SEATED, False)
    if response.streaming and scope["method"] != "HEAD":
        _unfinished[number] = response, iter(response)
        return Answer(response.status_code, headers, carry_on(number), seated)
    response.close()
    whole = Piece(b"" if response.streaming else response.content, more=False)
    return Answer(response.status_code, headers, whole, seated, environ.get(WAITING))


def carry_on(number: int) -> Piece:
    body, end, more = bytearray(), time.monotonic() + PIECE_SECONDS, False
    try:
        for chunk in _unfinished[number][1]:
            body += chunk
            if more := len(body) >= PIECE_BYTES or time.monotonic() > end:
                break
    finally:
        if not more:
            give_up(number)
    return Piece(bytes(body), more)


def give_up(number: int) -> None:
    if unfinished := _unfinished.pop(number, None):
        unfinished[0].close()
