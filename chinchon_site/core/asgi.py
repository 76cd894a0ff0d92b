"""For what is decided before Django makes a request: sockets, and bodies that are too big."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, suppress
from typing import Any

from django.http import HttpRequest
from django.utils import translation

from chinchon_site.core.refusals import Refused

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[..., Awaitable[None]]


def bare_request(scope: Message) -> HttpRequest:
    """A request with nothing but the caller's address and headers."""
    request = HttpRequest()
    request.META["REMOTE_ADDR"] = (scope.get("client") or [""])[0]
    for name, value in scope["headers"]:
        key, text = "HTTP_" + name.decode().upper().replace("-", "_"), value.decode("latin-1")
        request.META[key] = f"{request.META[key]},{text}" if key in request.META else text
    return request


def in_callers_language(scope: Message) -> AbstractContextManager[None]:
    return translation.override(translation.get_language_from_request(bare_request(scope)))


async def send_refusal(scope: Message, send: Send, refusal: Refused) -> None:
    """Answers a request, or a socket's handshake, with a problem document."""
    response = refusal.as_problem()
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    kind = "http.response"
    if scope["type"] == "websocket":
        kind = "websocket.http.response"
    else:
        headers.append((b"content-length", b"%d" % len(response.content)))
    with suppress(OSError):  # The caller went away.
        await send({"type": f"{kind}.start", "status": refusal.status, "headers": headers})
        await send({"type": f"{kind}.body", "body": response.content})
