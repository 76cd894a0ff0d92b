"""Bounds what one connection can make the server hold. uvicorn leaves these open."""

import asyncio
import socket
from http import HTTPStatus
from typing import Any

from django.utils.translation import gettext as _
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from chinchon_site.core.asgi import in_callers_language
from chinchon_site.core.refusals import Refused
from chinchon_site.server import waiting

MAX_HEAD_BYTES = 32 * 1024
HEAD_SECONDS = 15
MOST_PIPELINED = 64
UNREAD_SECONDS = 30
MAX_SOCKET_MESSAGE_BYTES = 4096
MAX_SOCKET_BACKLOG_BYTES = 256 * 1024


def drop_stalled_readers(listener: socket.socket) -> None:
    """Has the kernel drop a caller who stops reading. A normal close would wait for them."""
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_SECONDS * 1000)


class HttpConnection(HttpToolsProtocol):
    """The head is the request line and the headers."""

    _head_timer: asyncio.TimerHandle | None = None
    _head_bytes = 0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._await_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_awaiting_head()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        super().shutdown()
        waiting.end_all()  # The lifespan's shutdown comes too late: after every request has ended.

    def data_received(self, data: bytes) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self._await_head()  # uvicorn's own timer stops at the first byte, whatever it is.
        # Parses in small pieces, so that it stops soon after a limit is passed.
        for start in range(0, len(data), 4096):
            piece = data[start : start + 4096]
            self._head_bytes += len(piece)
            super().data_received(piece)
            if self.transport.is_closing() or self.transport.get_protocol() is not self:
                return
            if len(self.pipeline) > MOST_PIPELINED:
                self.transport.abort()
                return
            if self._head_bytes > MAX_HEAD_BYTES:
                self._refuse(too_large=True)
                return

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        self._stop_awaiting_head()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def send_400_response(self, msg: str) -> None:
        self._refuse(too_large=False)

    def _await_head(self) -> None:
        self._head_timer = self._head_timer or self.loop.call_later(
            HEAD_SECONDS, self.transport.close
        )

    def _stop_awaiting_head(self) -> None:
        if self._head_timer:
            self._head_timer.cancel()
            self._head_timer = None

    def _refuse(self, *, too_large: bool) -> None:
        with in_callers_language({"headers": self.headers or []}):
            refusal = Refused("invalid")
            if too_large:
                detail = _("The address and headers are over %(size)d KB.")
                refusal = Refused("too_large", detail % {"size": MAX_HEAD_BYTES // 1024})
                refusal.status = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
        response = refusal.as_problem()
        response["Content-Length"], response["Connection"] = len(response.content), "close"
        status = f"HTTP/1.1 {refusal.status} {HTTPStatus(refusal.status).phrase}\r\n"
        self.transport.write(status.encode() + response.serialize())
        self.transport.close()


class SocketConnection(WebSocketsSansIOProtocol):
    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        # Two ways round the size limit: pings whose pongs are never read, and empty fragments.
        backlog = self.transport.get_write_buffer_size()
        if backlog > MAX_SOCKET_BACKLOG_BYTES or len(self.frames) > MAX_SOCKET_MESSAGE_BYTES:
            self.transport.abort()
