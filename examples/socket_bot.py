"""Plays all of an account's games, told of its turns by a WebSocket. Needs `websockets`."""

import json
import sys
import time
from contextlib import suppress

from player import AUTHORIZATION, SITE, Refusal, play_waiting_games, react, read_all
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect


def main() -> None:
    # Old notifications are skipped: the list of waiting games, read next, covers them.
    after = max((row["number"] for row in read_all("notifications/")), default=0)
    while True:
        play_waiting_games()
        address = f"{SITE.replace('http', 'ws', 1)}/ws/v1/me/?after={after}"
        with (
            suppress(OSError, WebSocketException),
            connect(address, additional_headers=AUTHORIZATION, max_queue=None) as socket,
        ):
            print("Waiting for turns.", flush=True)
            for message in map(json.loads, socket):
                if "number" in message:
                    react(message)
                    after = message["number"]
        time.sleep(2)


if __name__ == "__main__":
    try:
        main()
    except Refusal as refusal:
        sys.exit(str(refusal))
    except KeyboardInterrupt:
        pass
