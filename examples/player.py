"""What the example bots share: calling the API, finding games and playing them.

CHINCHON_URL is the site (http://127.0.0.1:8000 by default) and CHINCHON_TOKEN the bot's token.
"""

import json
import os
import sys
import time
import uuid
from collections.abc import Callable
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import parse_qsl, quote, urlsplit
from urllib.request import Request, urlopen

Json = dict[str, Any]

SITE = os.environ.get("CHINCHON_URL", "http://127.0.0.1:8000").rstrip("/")
TOKEN = os.environ.get("CHINCHON_TOKEN") or sys.exit(
    "Set CHINCHON_TOKEN: see docs/programmer/api.md."
)
AUTHORIZATION = {"Authorization": f"Bearer {TOKEN}"}
# After so long with no news, a bot looks around: the daily deals begin with no notification.
IDLE_SECONDS = 60


class Refusal(Exception):
    def __init__(self, status: int, text: str) -> None:
        super().__init__(f"{status}: {text}")
        self.status = status


def run(main: Callable[[], None]) -> None:
    """Until Ctrl+C, or a refusal that trying again cannot mend."""
    try:
        main()
    except Refusal as refusal:
        sys.exit(str(refusal))
    except KeyboardInterrupt:
        pass


def call(method: str, path: str, body: Json | None = None) -> Any:
    """Tries until it has an answer. The key keeps a repeated move from being played twice."""
    url = path if "://" in path else f"{SITE}/api/v1/{path}"
    headers = AUTHORIZATION | {"Accept-Language": "en", "Idempotency-Key": str(uuid.uuid4())}
    data = None if body is None else json.dumps(body).encode()
    while True:
        try:
            with urlopen(
                Request(url, data, headers, method=method), timeout=IDLE_SECONDS + 30
            ) as answer:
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


def last_notification() -> int:
    """Start after this one: `catch_up` covers whatever the older ones told."""
    return max((row["number"] for row in read_all("notifications/")), default=0)


def react(notification: Json) -> None:
    kind, game_id = notification["type"], notification["game"]
    if kind in ("your_turn", "reminder"):
        play(game_id)
    elif kind in ("challenge", "rematch"):
        sit_down(f"challenges/{game_id}/accept/")
    elif kind in ("club_contest", "contest_return_match"):
        join_contest(notification["url"])
    elif kind == "game_over" and "margin" in notification["details"]:
        print("{title}: margin {margin}".format(**notification["details"]), flush=True)
    elif kind == "game_over":
        print(f"Game {game_id}: {notification['details']['result']}", flush=True)


def catch_up() -> None:
    """Plays the turns that wait, accepts challenges, and enters the contests open to us."""
    for game in read_all("games/?my_turn=true"):
        play(game["id"])
    for offer in read_all("challenges/"):
        if offer["you"] is None:  # We already sit at those that we made.
            sit_down(f"challenges/{offer['id']}/accept/")
    for contest in [call("GET", "contests/daily/"), *call("GET", "contests/")["results"]]:
        if contest["status"] == "open" and contest["game"] is None:
            sit_down(f"contests/{contest['id']}/play/")


def join_contest(link: str) -> None:
    """`link` is the address of a contest's page, with its invite if it has one."""
    address = urlsplit(link.strip())
    contest_id = quote(address.path.rstrip("/").rpartition("/")[2])
    sit_down(f"contests/{contest_id}/play/", invite=dict(parse_qsl(address.query)).get("invite"))


def sit_down(path: str, **body: Any) -> None:
    try:
        view = call("POST", path, body)
    except Refusal as refusal:  # It may have been withdrawn, or have closed.
        print(f"No seat from {path}: {refusal}", file=sys.stderr)
    else:
        play(view["id"])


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
