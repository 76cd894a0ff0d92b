"""Plays all of an account's games, told of its turns by a webhook. Standard library only.

It listens on 127.0.0.1. On a public site, put it behind HTTPS and give that address as --url.
"""

import argparse
import base64
import hmac
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Empty, SimpleQueue
from typing import Any

from player import IDLE_SECONDS, Json, call, catch_up, react, read_all, run

LARGEST_BODY = 64 * 1024
OLDEST_SECONDS = 300
news: SimpleQueue[Json] = SimpleQueue()


class Hook(BaseHTTPRequestHandler):
    key = b""
    timeout = 10

    def do_POST(self) -> None:
        body = self.rfile.read(min(self._number("Content-Length"), LARGEST_BODY))
        genuine = self._is_signed(body)
        # The site waits only five seconds, so the playing is left to another thread.
        if genuine and (notification := json.loads(body)["data"]):
            news.put(notification)
        self.send_response(204 if genuine else 401)
        self.end_headers()

    def _is_signed(self, body: bytes) -> bool:
        sent_at = self._number("webhook-timestamp")
        signed = f"{self.headers['webhook-id']}.{sent_at}.".encode() + body
        expected = b"v1," + base64.b64encode(hmac.digest(self.key, signed, "sha256"))
        given = self.headers.get("webhook-signature", "").encode().split()
        is_fresh = abs(int(time.time()) - sent_at) < OLDEST_SECONDS
        return is_fresh and any(hmac.compare_digest(expected, one) for one in given)

    def _number(self, header: str) -> int:
        text = self.headers.get(header, "")
        return int(text) if text.isdecimal() else 0

    def log_message(self, *arguments: Any) -> None:
        pass


def register(url: str) -> bytes:
    """Adds the webhook unless the account has it already, and returns its signing key."""
    known = [hook for hook in read_all("webhooks/") if hook["url"] == url]
    hook = known[0] if known else call("POST", "webhooks/", {"url": url})
    secret = call("POST", f"webhooks/{hook['id']}/secret/")["secret"]
    return base64.b64decode(secret.removeprefix("whsec_"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=9000)
    parser.add_argument("--url", help="where the site reaches this port")
    options = parser.parse_args()
    listener = ThreadingHTTPServer(("127.0.0.1", options.port), Hook)
    Hook.key = register(options.url or f"http://127.0.0.1:{options.port}/")
    threading.Thread(target=listener.serve_forever, daemon=True).start()
    catch_up()
    print("Waiting for turns.", flush=True)
    while True:
        try:
            react(news.get(timeout=IDLE_SECONDS))
        except Empty:
            catch_up()


if __name__ == "__main__":
    run(main)
