"""Bytes on a connection to a test's own server, for what an HTTP library would refuse to send."""

import http.client
import socket
from contextlib import suppress

import httpx

SOCKET_HEADERS = (
    b"Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)


def open_link(server, first_bytes=b""):
    """Its receive buffer is small, so that not reading soon blocks the server's writes."""
    link = socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    link.settimeout(60)
    link.connect(("127.0.0.1", server.port))
    with suppress(ConnectionError):  # The refusal may come before all of it is sent.
        link.sendall(first_bytes)
    return link


def head(line, *headers):
    fields = b"".join(header.removesuffix(b"\r\n") + b"\r\n" for header in headers)
    return line + b" HTTP/1.1\r\nHost: 127.0.0.1\r\n" + fields + b"\r\n"


def read_answer(link):
    answer = http.client.HTTPResponse(link)
    answer.begin()
    return httpx.Response(answer.status, headers=answer.getheaders(), content=answer.read())


def exchange(server, request):
    with socket.create_connection(("127.0.0.1", server.port), 60) as link:
        with suppress(ConnectionError):
            link.sendall(request)
        return read_answer(link)
