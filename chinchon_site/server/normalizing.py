"""Normalizes a request's path and headers before anything reads them, for sockets too."""

import re

from chinchon_site.core.asgi import Application, Message, Receive, Send

BOUNDARY = re.compile(rb';\s*boundary=("?)[\w\'()+,./:=?-]{1,70}\1', re.IGNORECASE)


def normalized(application: Application) -> Application:
    async def normalize(scope: Message, receive: Receive, send: Send) -> None:
        scope["headers"] = [
            (name, _normal_header(name, value))
            for name, value in scope["headers"]
            if b"_" not in name  # X_Forwarded_For would pass for the proxy's X-Forwarded-For.
        ]
        path = scope["path"]
        # Adds the slash in place: a redirect would lose the body, and sockets follow none.
        if path.startswith(("/api/", "/ws/")) and not path.endswith("/"):
            scope["path"] = f"{path}/"
        await application(scope, receive, send)

    return normalize


def _normal_header(name: bytes, value: bytes) -> bytes:
    if name == b"content-type":
        # All text is UTF-8. Django would decode the query and form with any codec named here.
        boundary = BOUNDARY.search(value)
        return value.partition(b";")[0] + (boundary[0] if boundary else b"")
    if name == b"cookie":
        return value.replace(b"\\000", b"?")  # How a cookie spells NUL.
    return value
