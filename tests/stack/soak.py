"""Plays many games at once on the real stack while crowds come and its parts are killed.

Fails unless every acknowledged move is in its game's log exactly once, every game ends and
verifies, every socket has heard its whole log in order, and every tournament has played each of
its rounds once, and every series is whole and was rated once.
"""

import argparse
import asyncio
import io
import json
import random
import secrets
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout, suppress
from itertools import cycle
from pathlib import Path

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from benchmarks.harness.caller import Caller
from benchmarks.harness.loads import Crowd
from games.history.verifier import command as verify
from games.tournaments.models import FORMATS
from tests.stack.soak_tournaments import ENTRANTS, soak_one_tournament
from tests.support.callers import PASSWORD, ok, sign_up, unique_name
from tests.support.games import sensible_move
from tests.support.server import LOOPBACK
from tests.support.stack import Stack

EVENT_OF = {"draw": "drew", "discard": "discarded", "close": "closed"}
ACCOUNTS = 40
CROWD = 100
SERIES, AT_ONCE = 2, 4
REQUESTS_AT_ONCE = 24
# How long a game may go without any progress before it counts as stuck.
STUCK_SECONDS = 180


class Site:
    """A client as the API's guide asks for: it repeats a request, with its key, until answered."""

    def __init__(self, stack, http, tally):
        self.webs, self.http, self.tally = stack.webs, http, tally
        self._turnstile = asyncio.Semaphore(REQUESTS_AT_ONCE)

    async def call(self, player, path, body=None):
        headers = {"Authorization": f"Bearer {player.token}"}
        headers["Idempotency-Key"] = secrets.token_hex(8)
        method = "GET" if body is None else "POST"
        async with self._turnstile, asyncio.timeout(STUCK_SECONDS):
            while True:
                url = f"{random.choice(self.webs).url}/api/v1/{path}"
                with suppress(httpx.TransportError):
                    answer = await self.http.request(method, url, json=body, headers=headers)
                    if answer.status_code < 500:
                        return answer
                self.tally["requests repeated"] += 1
                await asyncio.sleep(0.2)

    async def events(self, player, game):
        events = []
        while page := ok(await self.call(player, f"games/{game}/events/?after={len(events)}"))[
            "results"
        ]:
            events += page
        return events

    async def listen(self, player, game):
        """All that a player's socket hears, across reconnections, up to the game's end."""
        heard, headers = [], {"Authorization": f"Bearer {player.token}"}
        while True:
            after = heard[-1]["number"] if heard else 0
            port = random.choice(self.webs).port
            address = f"ws://127.0.0.1:{port}/ws/v1/games/{game}/?after={after}"
            with suppress(OSError, WebSocketException):
                async with connect(address, additional_headers=headers, proxy=None) as socket:
                    async for text in socket:
                        if "number" in (event := json.loads(text)):
                            heard.append(event)
                        if event["type"] in ("finished", "cancelled"):
                            return heard
            self.tally["sockets reopened"] += 1
            await asyncio.sleep(random.uniform(0.5, 1.5))


async def play(site, players, game, closing=None):
    """Returns the acknowledged moves, by the number of the event that each must have become.

    A close waits at the barrier `closing`, if there is one.
    """
    acknowledged, path = {}, f"games/{game}/"
    view, moved_at = ok(await site.call(players[0], path)), time.monotonic()
    while view["status"] == "playing":
        assert time.monotonic() < moved_at + STUCK_SECONDS, f"{game} is stuck"
        seat, version = view["turn"], view["version"]
        if seat >= len(players) or (seat == 1 and view["on_timeout"] == "forfeit"):
            await asyncio.sleep(1)  # A worker must play the bot, or end the absent player's game.
            view = ok(await site.call(players[0], path))
        elif seat != view["you"]["seat"]:
            view = ok(await site.call(players[seat], path))
        else:
            move = sensible_move(view) | {"version": version}
            if closing and move["type"] == "close":
                with suppress(TimeoutError):  # Another hand may have ended with no close.
                    await asyncio.wait_for(closing.wait(), STUCK_SECONDS / 2)
            answer = await site.call(players[seat], f"{path}moves/", move)
            if answer.status_code == 409 and view["on_timeout"] == "forfeit":
                view = ok(await site.call(players[0], path))  # The clock came first.
            else:
                view = ok(answer, 201)
                assert version + 1 not in acknowledged, f"{game} lost move {version + 1}"
                acknowledged[version + 1] = (seat, move)
        moved_at = moved_at if view["version"] == version else time.monotonic()
    assert view["status"] == "finished", f"{game} is {view['status']}"
    return acknowledged


def check_moves(game, acknowledged, logs):
    """Each seat's own log shows its moves in full."""
    for seat, log in enumerate(logs):
        assert [event["number"] for event in log] == list(range(1, len(log) + 1)), game
        logged = {
            event["number"]: event
            for event in log
            if event["type"] in EVENT_OF.values() and event["seat"] == seat
        }
        own = {number: move for number, (mover, move) in acknowledged.items() if mover == seat}
        assert logged.keys() == own.keys(), f"{game}: moves lost or doubled at seat {seat}"
        for number, move in own.items():
            detail = "source" if move["type"] == "draw" else "card"
            expected = (EVENT_OF[move["type"]], move[detail])
            assert (logged[number]["type"], logged[number][detail]) == expected, (game, number)


async def soak_one_game(site, players, number, records):
    """Of ten games, one has a thinking bot, and in one a player lets the clock run out."""
    terms = {"seats": 2, "rules": {"limit": 30}}
    if number % 10 == 1:
        players, terms["bots"] = players[:1], ["medium"]
    elif number % 10 == 2:
        terms |= {"turn_seconds": 10, "on_timeout": "forfeit"}
    await play_and_check(site, players, await open_and_fill(site, players, terms), records)


async def soak_one_series(site, players, records):
    """Its hands are played side by side, and all close at one moment, on either web process."""
    table = await open_and_fill(site, players, {"seats": 2, "at_once": AT_ONCE, "rated": True})
    hands = ok(await site.call(players[0], f"games/{table}/"))["series"]["games"]
    assert len(hands) == AT_ONCE, f"{table} lacks a hand"
    closing = asyncio.Barrier(AT_ONCE)
    await asyncio.gather(*(play_and_check(site, players, hand, records, closing) for hand in hands))
    views = [ok(await site.call(players[0], f"games/{hand}/")) for hand in hands]
    totals = [sum(view["players"][seat]["total"] for view in views) for seat in (0, 1)]
    series = views[0]["series"]
    assert (series["status"], series["totals"]) == ("finished", totals), f"{table} has no result"
    site.tally["series"] += 1


def check_series(stack, count):
    """Only series are rated here, and each player of one must be rated and told of it once."""
    rated = stack.sql("SELECT count(*) FROM rankings_ratingchange")
    played = stack.sql("SELECT sum(games) FROM rankings_rating WHERE period = 'all'")
    told = stack.sql(
        "SELECT count(*) FROM notifications_notification AS told, games_game AS game"
        " WHERE told.game = game.id AND type = 'game_over' AND at_once IS NOT NULL"
    )
    assert rated == played == told == [(2 * count,)], "a series ended twice, or never"


async def open_and_fill(site, players, terms):
    game = ok(await site.call(players[0], "games/", terms), 201)["id"]
    for player in players[1:]:
        joined = await site.call(player, f"games/{game}/join/", {})
        assert joined.status_code == 200 or joined.json()["code"] == "already_seated"
    return game


async def play_and_check(site, players, game, records, closing=None):
    sockets = asyncio.gather(*(site.listen(player, game) for player in players))
    acknowledged = await play(site, players, game, closing)
    logs = [await site.events(player, game) for player in players]
    check_moves(game, acknowledged, logs)
    assert await asyncio.wait_for(sockets, STUCK_SECONDS) == logs, f"{game}: a socket's log differs"
    record = await site.call(players[0], f"games/{game}/record/")
    (records / f"{game}.json").write_text(json.dumps(ok(record)))
    site.tally.update({"games": 1, "moves": len(acknowledged), "sockets": len(players)})


async def soak_games(stack, accounts, games, records, tally, all_were_killed):
    async def keep_a_table_busy(number):
        await soak_one_game(site, random.sample(accounts, 2), number, records)
        while not all_were_killed.is_set():
            await soak_one_game(site, random.sample(accounts, 2), number, records)

    async def keep_a_series_going():
        await soak_one_series(site, random.sample(accounts, 2), records)
        while not all_were_killed.is_set():
            await soak_one_series(site, random.sample(accounts, 2), records)

    async def keep_a_format_busy(kind):
        await soak_one_tournament(site, accounts, kind)
        while not all_were_killed.is_set():
            await soak_one_tournament(site, accounts, kind)

    crowding = asyncio.create_task(crowd_the_site(stack, accounts, tally))
    async with httpx.AsyncClient(timeout=30, **LOOPBACK) as http, asyncio.TaskGroup() as tasks:
        site = Site(stack, http, tally)
        for number in range(games):
            tasks.create_task(keep_a_table_busy(number))
        for _ in range(SERIES):
            tasks.create_task(keep_a_series_going())
        for kind in FORMATS:
            tasks.create_task(keep_a_format_busy(kind))
    assert crowding.cancel(), crowding.exception()


async def crowd_the_site(stack, accounts, tally):
    """One load after another, on either web process. A kill may cut any of them short."""
    veteran = accounts[0]

    async def in_the_lobby(crowd):
        async with crowd.in_the_lobby(CROWD):
            await asyncio.sleep(crowd.seconds)

    async def watching(crowd):
        for game in (await Caller(crowd.port).call("GET", "/api/v1/games/"))["results"][:1]:
            async with crowd.watching(CROWD, game["id"], 0):
                await asyncio.sleep(crowd.seconds)

    async def deletion(crowd):
        await crowd.deletion(await Caller.sign_up(crowd.port, unique_name()))

    loads = {
        "downloads": lambda crowd: crowd.csv_downloads(veteran.username),
        "the lobby": in_the_lobby,
        "an export": lambda crowd: crowd.export(Caller(crowd.port, f"Bearer {veteran.token}")),
        "spectators": watching,
        "long lists": Crowd.long_lists,
        "a deletion": deletion,
        "sign-ins": lambda crowd: crowd.sign_ins(veteran.username, PASSWORD),
    }
    for name, load in cycle(loads.items()):
        with suppress(OSError, EOFError, RuntimeError, WebSocketException):
            await load(Crowd(random.choice(stack.webs).port, seconds=2))
            tally.update(["loads", f"loads of {name}"])
        await asyncio.sleep(1)


def wreak_havoc(stack, playing, pause, one_round, chance, tally, all_were_killed):
    """Kills the parts in shuffled rounds, so that each has its turn, until the games are over."""
    parts = [("web process", web) for web in stack.webs]
    parts += [("worker", worker) for worker in stack.workers]
    parts += [("beat", stack.beat), ("Redis", stack.redis), ("PostgreSQL", stack.postgres)]
    while not playing.done() and not (one_round and all_were_killed.is_set()):
        for name, part in chance.sample(parts, len(parts)):
            time.sleep(chance.uniform(0, 2 * pause))
            if playing.done():
                return
            part.kill()
            tally[f"kills of {name}"] += 1
            time.sleep(chance.uniform(0, 2))
            part.start()
        all_were_killed.set()


def soak(folder, games, pause, seed, one_round=False):
    """Returns a count of what happened."""
    tally, records, all_were_killed = Counter(), folder / "records", threading.Event()
    records.mkdir()
    with Stack(folder) as stack, ThreadPoolExecutor(1) as thread:
        # Only a program goes on waiting at one live table when its game starts at another.
        count = min(ACCOUNTS, max(ENTRANTS, 2 * games))
        accounts = [sign_up(stack.webs[0], is_program=True) for _ in range(count)]
        began = time.monotonic()
        games_played = soak_games(stack, accounts, games, records, tally, all_were_killed)
        playing = thread.submit(asyncio.run, games_played)
        wreak_havoc(stack, playing, pause, one_round, random.Random(seed), tally, all_were_killed)
        playing.result()
        tally["seconds"] = round(time.monotonic() - began)
        [(stored,)] = stack.sql("SELECT count(*) FROM games_game")
        assert stored == tally["games"] + tally["tournament games"], "a game was doubled"
        check_series(stack, tally["series"])
        stack.wait_until_whole()
    for record in records.iterdir():
        with redirect_stdout(io.StringIO()) as verdict:
            assert verify.main([str(record)]) == verify.VERIFIED, verdict.getvalue()
    return tally


def main():
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="at once; default 200")
    parser.add_argument("--pause", type=float, default=5, help="mean seconds between kills")
    parser.add_argument("--seed", type=int, default=0, help="of the order and times of the kills")
    options = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="chinchon-soak-"))
    print(f"The logs and records go in {folder}", file=sys.stderr)
    for name, count in sorted(soak(folder, **vars(options)).items()):
        print(f"{count:8} {name}")
    print("Nothing was lost or doubled, and every game verifies.")
