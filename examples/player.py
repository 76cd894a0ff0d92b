"""What both example bots share: calling the API, and playing a turn. Standard library only.

CHINCHON_URL is the site (http://127.0.0.1:8000 by default) and CHINCHON_TOKEN the bot's token.
"""

import json
import os
import sys
import time
import uuid
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]

SITE = os.environ.get("CHINCHON_URL", "http://127.0.0.1:8000").rstrip("/")
TOKEN = os.environ.get("CHINCHON_TOKEN") or sys.exit(
    "Set CHINCHON_TOKEN: see docs/programmer/api.md."
)
AUTHORIZATION = {"Authorization": f"Bearer {TOKEN}"}


class Refusal(Exception):
    def __init__(self, status: int, text: str) -> None:
        super().__init__(f"{status}: {text}")
        self.status = status


def call(method: str, path: str, body: Json | None = None) -> Any:
    """Tries until it has an answer. The key keeps a repeated move from being played twice."""
    url = path if "://" in path else f"{SITE}/api/v1/{path}"
    headers = AUTHORIZATION | {"Accept-Language": "en", "Idempotency-Key": str(uuid.uuid4())}
    data = None if body is None else json.dumps(body).encode()
    while True:
        try:
            with urlopen(Request(url, data, headers, method=method), timeout=30) as answer:
                return json.loads(answer.read() or "null")
        except HTTPError as error:
            if error.code != 429 and error.code < 500:
                raise Refusal(error.code, error.read().decode()) from None
            time.sleep(int(error.headers.get("Retry-After", 2)))
        except (OSError, HTTPException) as error:
            print(f"Cannot reach {SITE}: {error}", file=sys.stderr)
            time.sleep(2)


def read_all(path: str) -> list[Json]:
    rows = []
    while path:
        page = call("GET", path)
        rows += page["results"]
        path = page["next"]
    return rows


def react(notification: Json) -> None:
    if notification["type"] in ("your_turn", "reminder"):
        play(notification["game"])
    elif notification["type"] == "game_over":
        print(f"Game {notification['game']}: {notification['details']['result']}", flush=True)


def play_waiting_games() -> None:
    for game in read_all("games/?my_turn=true"):
        play(game["id"])


def play(game_id: str) -> None:
    """Moves for as long as it is our turn. Called when it is not, it does nothing."""
    view = call("GET", f"games/{game_id}/")
    while view.get("legal_moves"):
        move = choose(view) | {"version": view["version"]}
        try:
            view = call("POST", f"games/{game_id}/moves/", move)
        except Refusal as refusal:
            if refusal.status != 409:
                raise
            view = call("GET", f"games/{game_id}/")  # The game moved on while we were thinking.


def choose(view: Json) -> Json:
    """The strategy, and the part to improve. It returns one of `legal_moves`."""
    moves: list[Json] = view["legal_moves"]
    loose = view["you"]["loose"]
    if view["phase"] == "draw":
        source = "discard" if partners(view["discard_top"], loose) >= 2 else "stock"
        return next((move for move in moves if move["source"] == source), moves[0])
    if closes := [move for move in moves if move["type"] == "close"]:
        return min(closes, key=lambda move: move["points"])
    spare = [move for move in moves if move["card"] in loose] or moves
    return min(spare, key=lambda move: (partners(move["card"], loose), -number(move["card"])))


def partners(card: str, cards: list[str]) -> int:
    """How many of `cards` could share a group, or a run, with this one."""
    group = sum(other != card and number(other) == number(card) for other in cards)
    run = sum(other[-1] == card[-1] and abs(number(other) - number(card)) == 1 for other in cards)
    return max(group, run)


def number(card: str) -> int:
    return 0 if card.startswith("j") else int(card[:-1])
