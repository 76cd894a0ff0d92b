"""Reads each request's body before it takes a thread, so that a stalled upload holds none."""

import asyncio

from django.conf import settings
from django.utils.translation import gettext as _

from chinchon_site.core.asgi import Message, Receive, in_callers_language
from chinchon_site.core.refusals import Refused

UPLOAD_SECONDS = 15


async def read_body(scope: Message, receive: Receive) -> bytes | None:
    """Returns None if the caller disconnects. Raises Refused if it is too large or too slow."""
    for name, value in scope["headers"]:
        if name == b"content-length":
            _check_size(scope, float(value))
    body = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                _check_size(scope, len(body))
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        with in_callers_language(scope):
            refusal = Refused("upload_timeout")
        refusal.headers["Connection"] = "close"
        raise refusal from None
    return None


def _check_size(scope: Message, size: float) -> None:
    if size > settings.MAX_BODY_BYTES:
        limit = {"size": settings.MAX_BODY_BYTES // 1024}
        with in_callers_language(scope):
            raise Refused("too_large", _("The request is over %(size)d KB.") % limit)
