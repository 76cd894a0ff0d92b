"""Reads each request's body before it takes a thread, so that a stalled upload holds none."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.base.refusals import Refused
from chinchon_site.api.problems import problem_response

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[..., Awaitable[None]]

UPLOAD_SECONDS = 15


class TooLarge(Exception):
    pass


def with_whole_body(application: Application) -> Application:
    async def buffered(scope: Message, receive: Receive, send: Send) -> None:
        try:
            async with asyncio.timeout(UPLOAD_SECONDS):
                body = await _read(receive)
        except (TooLarge, TimeoutError) as error:
            await _refuse(scope, send, error)
            return
        if body is None:
            return

        async def replay() -> Message:
            return {"type": "http.request", "body": body, "more_body": False}

        # WSGI reads a chunked body as empty unless it is told the length.
        framing = (b"content-length", b"transfer-encoding")
        headers = [header for header in scope["headers"] if header[0] not in framing]
        headers.append((b"content-length", b"%d" % len(body)))
        await application({**scope, "headers": headers}, replay, send)

    return buffered


async def _read(receive: Receive) -> bytes | None:
    """The body, or None if the caller went away."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > settings.MAX_BODY_BYTES:
            raise TooLarge
        if not message.get("more_body"):
            return bytes(body)
    return None


async def _refuse(scope: Message, send: Send, error: Exception) -> None:
    request = HttpRequest()
    languages = dict(scope["headers"]).get(b"accept-language", b"")
    request.META["HTTP_ACCEPT_LANGUAGE"] = languages.decode("latin-1")
    with translation.override(translation.get_language_from_request(request)):
        if isinstance(error, TooLarge):
            limit = {"size": settings.MAX_BODY_BYTES // 1024}
            refusal = Refused(413, "too_large", _("The request is over %(size)d KB.") % limit)
        else:
            refusal = Refused(408, "upload_timeout", _("The request took too long to arrive."))
    response = problem_response(refusal)
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    if refusal.status == 408:
        headers.append((b"connection", b"close"))
    await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
