"""Tournaments for the soak. All the tables of a round end at once, on either web process."""

import asyncio
import random
from collections import Counter

from games.tournaments.formats.schedule import plan
from tests.support.callers import ok

ENTRANTS = 7
ROUND_SECONDS = 180


async def soak_one_tournament(site, accounts, kind):
    organiser, *_ = players = random.sample(accounts, ENTRANTS)
    named = {player.username: player for player in players}
    created = await site.call(organiser, "tournaments/", {"name": "Soak", "format": kind})
    path = f"tournaments/{ok(created, 201)['id']}/"
    for player in players:
        ok(await site.call(player, f"{path}join/", {}))
    started = await site.call(organiser, f"{path}start/", {})
    assert started.status_code == 200 or started.json()["code"] == "tournament_started"

    async def read(part):
        return ok(await site.call(organiser, path + part))

    async def give_up(table):
        loser = named[table["players"][1]]
        ok(await site.call(loser, f"games/{table['game']}/moves/", {"type": "resign"}), 201)

    ended = {}
    async with asyncio.timeout(ROUND_SECONDS) as patience:
        while (await read(""))["status"] == "playing":
            undone = [one for one in (await read("pairings/"))["results"] if not one["result"]]
            ready = [one for one in undone if one["game"] and one["game"] not in ended]
            if ready and (kind == "league" or len(ready) == len(undone)):
                await asyncio.gather(*map(give_up, ready))
                ended |= {one["game"]: (one["round"], one["players"]) for one in ready}
                patience.reschedule(asyncio.get_running_loop().time() + ROUND_SECONDS)
            await asyncio.sleep(0.5)
    assert (await read(""))["status"] == "finished", path
    check_rounds(kind, (await read("pairings/"))["results"], ended)
    rounds = len(plan(kind, ENTRANTS, 2))
    site.tally.update(
        {"tournaments": 1, "tournament rounds": rounds, "tournament games": len(ended)}
    )


def check_rounds(kind, tables, ended):
    """`ended` has the round and the players of each game, as they were when it was played."""
    planned = {number: len(sizes) for number, sizes in enumerate(plan(kind, ENTRANTS, 2), 1)}
    assert Counter(one["round"] for one in tables) == planned, "a round was doubled or skipped"
    seats = Counter((one["round"], player) for one in tables for player in one["players"])
    assert max(seats.values()) == 1, "someone was at two tables"
    played = [one for one in tables if one["result"] != "bye"]
    assert {one["game"]: (one["round"], one["players"]) for one in played} == ended, "paired again"
    assert all(one["places"] == [1, 2] for one in played), "a result was lost"
