"""Reads each request's body before it takes a thread, so that a stalled upload holds none."""

import asyncio
from collections.abc import Awaitable, Callable

from django.conf import settings
from django.utils.translation import gettext as _

from chinchon_site.core import asgi
from chinchon_site.core.refusals import Refused
from chinchon_site.server.cors import ANSWER_HEADERS

UPLOAD_SECONDS = 15


class TooLarge(Exception):
    pass


def with_whole_body(
    answer: Callable[[asgi.Message, bytes, asgi.Receive, asgi.Send], Awaitable[None]],
) -> asgi.Application:
    async def buffered(scope: asgi.Message, receive: asgi.Receive, send: asgi.Send) -> None:
        try:
            async with asyncio.timeout(UPLOAD_SECONDS):
                body = await _read(scope, receive)
        except (TooLarge, TimeoutError) as error:
            await asgi.send_refusal(scope, send, _refusal(scope, error))
            return
        if body is not None:
            await answer(scope, body, receive, send)

    return buffered


async def _read(scope: asgi.Message, receive: asgi.Receive) -> bytes | None:
    """The body, or None if the caller went away."""
    for name, value in scope["headers"]:
        if name == b"content-length" and float(value) > settings.MAX_BODY_BYTES:
            raise TooLarge
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > settings.MAX_BODY_BYTES:
            raise TooLarge
        if not message.get("more_body"):
            return bytes(body)
    return None


def _refusal(scope: asgi.Message, error: Exception) -> Refused:
    with asgi.in_callers_language(scope):
        if isinstance(error, TooLarge):
            limit = {"size": settings.MAX_BODY_BYTES // 1024}
            refusal = Refused("too_large", _("The request is over %(size)d KB.") % limit)
        else:
            refusal = Refused("upload_timeout")
            refusal.headers["Connection"] = "close"
    refusal.headers |= ANSWER_HEADERS
    return refusal
