"""The server's CPU time for an account's export, and for one of ten times the games.

Both pasts are copies of one real game. Exits with 1 if the cost grows faster than the games do.
"""

import argparse
import asyncio
import random
import shutil
import sys
from contextlib import ExitStack
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.harness import veterans
from benchmarks.harness.caller import Caller
from benchmarks.harness.servers import Server, load_average, our_server
from benchmarks.harness.tables import GAMES, choose_move

TIMES = 10


async def play_a_game(port: int) -> tuple[Any, str]:
    """The game's last view, and a token of its player."""
    guest = await Caller(port).call("POST", "/api/v1/guests/")
    player, chance = Caller(port, f"Bearer {guest['token']}"), random.Random(1)
    view = await player.call("POST", GAMES, {"seats": 2, "bots": ["easy"], "rules": {"hands": 3}})
    while view["status"] == "playing":
        view = await player.call("POST", f"{GAMES}{view['id']}/moves/", choose_move(view, chance))
    print(f"a game of {view['version']} events", flush=True)
    return view, guest["token"]


def cpu_of_export(server: Server, token: str) -> float:
    before = sum(map(Server.cpu_seconds, server.family()))
    status = asyncio.run(Caller(server.port, f"Bearer {token}").fetch("GET", "/api/v1/me/export/"))
    assert status == 200, status
    return sum(map(Server.cpu_seconds, server.family())) - before


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="of the shorter past")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    counts = options.games, TIMES * options.games
    with TemporaryDirectory() as folder, ExitStack() as running:
        with our_server(f"{folder}/one") as server:
            game, token = asyncio.run(play_a_game(server.port))
        servers = []
        for count in counts:
            data_dir = shutil.copytree(f"{folder}/one", f"{folder}/{count}")
            veterans.copy_game(data_dir, game["id"], count - 1, game["players"][0]["username"])
            servers.append(running.enter_context(our_server(data_dir)))
            # Starts the process that writes downloads.
            asyncio.run(Caller(servers[-1].port).fetch("GET", "/api/v1/daily-deals/month/"))
        rounds = [[cpu_of_export(each, token) for each in servers] for _ in range(options.rounds)]
    short, long = map(median, zip(*rounds, strict=True))
    print(f"{counts[0]} games: {short:.2f} s; {counts[1]}: {long:.2f} s, {long / short:.1f} times")
    print(load_average())
    return int(long > TIMES * short)


if __name__ == "__main__":
    sys.exit(main())
