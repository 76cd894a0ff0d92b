"""How late timeouts are applied on the real stack: python -m benchmarks.deadlines"""

import os
import statistics
import tempfile
import time
from datetime import datetime
from pathlib import Path

import django

GAMES = 40


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.support.callers import sign_up
    from tests.support.games import Match
    from tests.support.server import wait_for
    from tests.support.stack import Stack

    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        players = [sign_up(stack.webs[0]) for _ in range(2)]
        deadlines = {}
        for _ in range(GAMES):
            match = Match(*players, turn_seconds=10, on_timeout="forfeit")
            deadlines[match] = datetime.fromisoformat(match.view()["deadline"])
            time.sleep(0.1)
        wait_for(lambda: not stack.sql("SELECT 1 FROM games_game WHERE status = 'playing'"))
        late = [
            (datetime.fromisoformat(event["at"]) - deadline).total_seconds()
            for match, deadline in deadlines.items()
            for event in match.events()
            if event["type"] == "timed_out"
        ]
    print(f"{len(late)} timeouts: median {statistics.median(late):.2f} s, worst {max(late):.2f} s")


if __name__ == "__main__":
    main()
