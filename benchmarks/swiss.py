"""A Swiss of 256: how long a round takes to pair, and what that does to a bystander's moves.

First the pairing alone, in CPU time. Then on a real server, on SQLite, from a round's last result
until the next round is listed, while every entrant has the tournament's page open. Exits with 1 if
a target is missed.
"""

import argparse
import asyncio
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Awaitable
from dataclasses import replace
from typing import Any

from benchmarks.harness.caller import Caller
from benchmarks.harness.servers import load_average, our_server
from benchmarks.harness.tables import GAMES, RealTable
from games.engine.standings import MOST_SEATS
from games.tournaments.formats.fixtures import SWISS, Progress
from games.tournaments.formats.schedule import next_fixtures
from games.tournaments.formats.swiss import usual_rounds

ENTRANTS = 256
SECONDS_BETWEEN_FETCHES = 21
MOST_SECONDS_TO_PAIR, MOST_SECONDS_A_MOVE = 5, 0.25


def slowest_pairing(seats: int, rounds: int) -> float:
    chance, slowest = random.Random(seats), 0.0
    progress = Progress(SWISS, seats, rounds, range(ENTRANTS))
    for seed in range(rounds):
        began = time.process_time()
        tables = next_fixtures(progress, seed)
        slowest = max(slowest, time.process_time() - began)
        done = [
            replace(t, places=chance.sample(range(1, seats + 1), seats), done=True) for t in tables
        ]
        progress = replace(progress, fixtures=[*progress.fixtures, *done])
    return slowest


async def beside(table: RealTable, work: Awaitable[object], delays: list[float]) -> float:
    """Moves twenty times a second until `work` is done. Returns how long that took."""
    began, running = time.monotonic(), asyncio.ensure_future(work)
    while not running.done():
        delays.append(await table.move())
        await asyncio.wait([running], timeout=0.05)
    running.result()
    return time.monotonic() - began


async def keep_the_page_open(player: Caller, tournament: str, answers: Counter[int]) -> None:
    """As a live tournament's page does in a crowd."""
    path = f"tournaments/{tournament}/"

    async def listen() -> None:
        async with await player.socket(f"{path}?only=mine") as socket:
            async for _ in socket:
                pass

    async def poll() -> None:
        while True:
            answers[await player.fetch("GET", f"/{path}")] += 1
            await asyncio.sleep(SECONDS_BETWEEN_FETCHES)

    await asyncio.gather(listen(), poll())


async def on_a_server(port: int, rounds: int) -> bool:
    table, organiser = await RealTable.open(port, 0), await Caller.sign_up(port, "organiser")
    body = {"name": "Open", "format": SWISS, "rounds": rounds}
    tournament = (await organiser.call("POST", "/api/v1/tournaments/", body))["id"]
    path, players, pages = f"/api/v1/tournaments/{tournament}/", {}, []
    stranger, answers = Caller(port), Counter[int]()
    for _ in range(ENTRANTS):
        guest = await stranger.call("POST", "/api/v1/guests/")
        player = players[guest["username"]] = Caller(port, f"Bearer {guest['token']}")
        await player.fetch("POST", f"{path}join/", {})

    async def until_paired(number: int) -> None:
        while (await organiser.call("GET", path))["round"] < number:
            await asyncio.sleep(0.05)

    async def open_tables() -> list[Any]:
        while True:
            tables, page = [], {"next": f"{path}pairings/"}
            while page["next"]:
                page = await organiser.call("GET", page["next"][page["next"].index("/api/") :])
                tables += [one for one in page["results"] if not one["result"]]
            if all(one["game"] for one in tables):
                return tables
            await asyncio.sleep(0.5)

    delays: dict[str, list[float]] = {"quiet": [], "while pairing": [], "while tables open": []}
    await beside(table, asyncio.sleep(3), delays["quiet"])
    for player in players.values():
        pages.append(asyncio.create_task(keep_the_page_open(player, tournament, answers)))
        await asyncio.sleep(SECONDS_BETWEEN_FETCHES / ENTRANTS)
    await organiser.call("POST", f"{path}start/")
    pairing, opening = [], []
    for number in range(2, rounds + 1):
        for one in await open_tables():
            loser = players[random.choice(one["players"])]
            await loser.fetch("POST", f"{GAMES}{one['game']}/moves/", {"type": "resign"})
        pairing.append(await beside(table, until_paired(number), delays["while pairing"]))
        opening.append(await beside(table, open_tables(), delays["while tables open"]))
    for page in pages:
        assert page.cancel(), page.exception()
    await table.close()
    print(f"on a server: paired within {max(pairing):.2f} s, all open {max(opening):.1f} s later")
    for name, times in delays.items():
        median, worst = 1000 * statistics.median(times), 1000 * max(times)
        print(f"  {len(times)} moves {name}: median {median:.1f} ms, worst {worst:.0f} ms")
    print(f"  pages by status: {dict(answers)}")
    worst_move = max(map(max, delays.values()))
    slow = max(pairing) > MOST_SECONDS_TO_PAIR or worst_move > MOST_SECONDS_A_MOVE
    return slow or set(answers) != {200}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="on the server; default: 3")
    rounds, missed = parser.parse_args().rounds, False
    for seats in sorted({2, 4, MOST_SEATS}):
        seconds = slowest_pairing(seats, usual_rounds(ENTRANTS))
        missed |= seconds > MOST_SECONDS_TO_PAIR
        print(f"tables of {seats}: the slowest round took {seconds:.2f} s of CPU", flush=True)
    with our_server() as server:
        missed |= asyncio.run(on_a_server(server.port, rounds))
    print(load_average())
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
