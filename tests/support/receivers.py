"""The far end of webhooks and pushes: a listener on loopback, and a browser's keys."""

import base64
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


class Receiver:
    """Keeps each request, then waits for `gate` and answers `status`. Allow its `origin`."""

    def __init__(self, tls=None):
        self.requests, self.status, self.headers = [], 200, {}
        self.gate = threading.Event()
        self.gate.set()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"] or 0))
                headers = {name.lower(): value for name, value in self.headers.items()}
                receiver.requests.append(
                    SimpleNamespace(path=self.path, headers=headers, body=body)
                )
                receiver.gate.wait(60)
                receiver.answer(self)

            do_GET = do_CONNECT = do_POST

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *arguments: None  # Senders hang up on purpose.
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.origin = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.gate.set()
        self._server.shutdown()
        self._server.server_close()

    def answer(self, handler):
        handler.send_response(self.status)
        for name, value in self.headers.items():
            handler.send_header(name, value)
        handler.end_headers()

    def at(self, path):
        return [request for request in self.requests if request.path == path]


class PushDevice:
    """What a browser holds: `subscription` is for the site, and only this can `read` a push."""

    def __init__(self, url):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": _base64url(point), "auth": _base64url(self._auth)}
        self.subscription = {"endpoint": url, "expirationTime": None, "keys": keys}

    def read(self, request):
        clear = http_ece.decrypt(request.body, private_key=self._key, auth_secret=self._auth)
        return json.loads(clear)


def _base64url(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")
