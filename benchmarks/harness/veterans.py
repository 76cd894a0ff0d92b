"""Gives a player a long past, in the SQLite file of a stopped site of any release."""

import sqlite3
from contextlib import closing
from pathlib import Path

# `n` counts the copies.
GAME_ID = "printf('%s%07d', :letter, n)"
# More than any one game gives.
NOTIFICATIONS_A_GAME = 1000


def copy_game(data_dir: str, game: str, count: int, username: str) -> None:
    """With its seats, its log and that player's notifications."""
    earlier = {time: f"datetime({time}, -n || ' minutes')" for time in ("created_at", "ended_at")}
    numbered = {"id": "NULL", "game": GAME_ID, "number": f"number + n * {NOTIFICATIONS_A_GAME}"}
    values = {"game": game, "letter": username[0], "username": username}
    own = "inbox_id = (SELECT id FROM accounts_user WHERE username = :username) AND game"
    with _site(data_dir) as site, site:
        for table, key, changes in [
            ("games_game", "id", {"id": GAME_ID, **earlier}),
            ("games_seat", "game_id", {"id": "NULL", "game_id": GAME_ID}),
            ("games_loggedevent", "game_id", {"game_id": GAME_ID}),
            ("notifications_notification", own, numbered),
        ]:
            names = [column[1] for column in site.execute(f"PRAGMA table_info({table})")]
            columns = ", ".join(changes.get(name, f'"{name}"') for name in names)
            rows = f"SELECT {columns} FROM numbers CROSS JOIN {table} WHERE {key} = :game"
            site.execute(f"{_numbers(count)} INSERT INTO {table} {rows}", values)
        site.execute("UPDATE notifications_inbox SET last_number = 100000000")


def add_expired_keys(data_dir: str, count: int) -> None:
    with _site(data_dir) as site, site:
        site.execute(
            f"{_numbers(count)} INSERT INTO accounts_usedkey (owner, key, request, result, expires)"
            " SELECT '1', random(), random(), '', 0"
            " FROM numbers"
        )


def _numbers(count: int) -> str:
    return f"WITH RECURSIVE numbers(n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers LIMIT {count})"


def _site(data_dir: str) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(Path(data_dir, "chinchon.sqlite3")))
