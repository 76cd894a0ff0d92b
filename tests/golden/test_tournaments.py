"""Tournaments as 0.3 stored them, added to its golden site, which has none."""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx

from games.engine.rules import Rules
from tests.support.callers import Caller, ok
from tests.support.server import LOOPBACK, wait_for

RELEASE = Path(__file__).parent / "0.3"
TERMS = {"organiser_id": 1, "invite": "x", "request_key": "", "in_person": True, "private": False}
TERMS |= {"seats": 2, "rule_values": Rules().to_dict(), "turn_seconds": 30, "version": 9}
TERMS |= {"on_timeout": "autoplay", "allow_orders": True, "allow_vacation": False, "rated": False}
THEN = "2026-01-01 00:00:00"


def insert(site, table, **row):
    values = [json.dumps(one) if isinstance(one, list | dict) else one for one in row.values()]
    marks = ", ".join("?" * len(row))
    site.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", values)


def store(site, name, entrants, tables, **columns):
    app = "tournaments"
    insert(site, f"{app}_tournament", id=name, name=name, created_at=THEN, **TERMS, **columns)
    for pk, own in entrants.items():
        row = {"name": f"Ana {pk}", "withdrawn": "", "won": False, "news": ""} | own
        insert(site, f"{app}_entrant", id=pk, tournament_id=name, entered_at=THEN, **row)
    for number, table, players, places, result in tables:
        row = {"round": number, "number": table, "players": players, "places": places}
        row |= {"result": result, "play_off": 0, "seated": [], "pad_key": "", "pad_version": 0}
        insert(site, f"{app}_pairing", tournament_id=name, **row)


def test_a_late_bye_plays_on_and_a_removed_winner_gives_way(new_server, tmp_path):
    backup = tmp_path / "site.sqlite3"
    backup.write_bytes(gzip.decompress((RELEASE / "site.sqlite3.gz").read_bytes()))
    five = [(1, 1, [1, 2], [1, 2], "entered"), (1, 2, [3, 4], [1, 2], "walkover")]
    five += [(1, 3, [5], [1], "bye"), (2, 1, [1, 5], None, ""), (2, 2, [3], [1], "bye")]
    with closing(sqlite3.connect(backup)) as site, site:
        [organiser] = site.execute("SELECT username FROM accounts_user WHERE id = 1").fetchone()
        entrants = {pk: {} for pk in range(1, 6)}
        store(site, "underway", entrants, five, format="knockout", status="playing", round=2)
        entrants = {6: {"withdrawn": "removed", "won": True}, 7: {}, 8: {}}
        tables = [(1, 1, [6, 7], [1, 2], "entered"), (1, 2, [8], [1], "bye")]
        ended = {"status": "finished", "round": 1, "rounds": 1, "ended_at": THEN}
        store(site, "finished", entrants, tables, format="swiss", **ended)
    new_server.run("restore", str(backup))
    tokens = json.loads(gzip.decompress((RELEASE / "expected.json.gz").read_bytes()))["tokens"]

    with new_server as server:
        caller, path = Caller(tokens[organiser], organiser, server), "tournaments/underway/"
        for players in (["Ana 1", "Ana 5"], ["Ana 3", "Ana 5"]):
            [table] = wait_for(
                lambda: [one for one in caller.read_all(f"{path}pairings/") if not one["result"]]
            )
            assert sorted(table["players"]) == players
            places = [1 if name == "Ana 5" else 2 for name in table["players"]]
            ok(caller.put(f"{path}pairings/{table['id']}/places/", {"places": places}))
        wait_for(lambda: ok(caller.get(path))["status"] == "finished")
        ranks = [(row["name"][-1], row["rank"]) for row in caller.read_all(f"{path}standings/")]
        assert ranks == [("5", 1), ("3", 2), ("1", 3), ("2", 4), ("4", 4)]
        wait_for(lambda: ok(caller.get("tournaments/finished/"))["version"] > 9)
        page = httpx.get(f"{server.url}/tournaments/finished/", **LOOPBACK).text
    champions = page.partition('class="champion"')[2].partition("</p>")[0]
    assert re.findall(r"Ana \d", champions) == ["Ana 8"]
