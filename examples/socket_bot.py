"""Plays all of an account's games, told of its turns by a WebSocket. Needs `websockets`."""

import json
import time
from contextlib import suppress

from player import AUTHORIZATION, IDLE_SECONDS, SITE, catch_up, last_notification, react, run
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect


def main() -> None:
    after = last_notification()
    while True:
        catch_up()
        address = f"{SITE.replace('http', 'ws', 1)}/ws/v1/me/?after={after}"
        with (
            suppress(OSError, WebSocketException),
            connect(address, additional_headers=AUTHORIZATION, max_queue=None) as socket,
        ):
            print("Waiting for turns.", flush=True)
            while True:
                try:
                    message = json.loads(socket.recv(IDLE_SECONDS))
                except TimeoutError:
                    catch_up()
                    continue
                if "number" in message:
                    react(message)
                    after = message["number"]
        time.sleep(2)


if __name__ == "__main__":
    run(main)
