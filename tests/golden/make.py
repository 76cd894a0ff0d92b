"""Stores a small site as today's code writes it: `python -m tests.golden.make NAME`.

Run it for a release that changes what is stored. The folders of earlier releases never change.
"""

import gzip
import json
import os
import sys
import tempfile
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from chinchon_site.openapi.reference import openapi_schema  # noqa: E402
from tests.support.callers import ok, sign_up  # noqa: E402
from tests.support.games import Match  # noqa: E402
from tests.support.server import Server  # noqa: E402

TERMS = {"turn_seconds": 14 * 86_400}
# These follow the clock and the address of the site.
MOVING = {"deadline", "expires_at", "url"}


def play(server):
    ana, inigo, eva, luis = people = [sign_up(server, n) for n in ("Ana", "Íñigo", "Eva", "Luis")]
    rated = Match(ana, inigo, rated=True, **TERMS)
    jokers = Match(ana, eva, luis, preset="rioplatense", rules={"limit": 30}, **TERMS)
    resigned = Match(inigo, eva, preset="as_de_oros", private=True, **TERMS)
    rated.play_to_the_end()
    jokers.play_to_the_end()
    resigned.play_turn()
    resigned.resign(eva)
    finished = [rated, jokers, resigned]

    mid_turn = Match(ana, inigo, **TERMS)
    mid_turn.play_until(lambda view: view["hand_number"] == 2 and view["phase"] == "discard")
    ok(mid_turn.off_turn.put(f"{mid_turn.path}orders/", {"hand_number": 2, "close": False}))
    ok(ana.post(f"{mid_turn.path}chat/", {"text": "¡Suerte, Íñigo!"}), 201)
    four = Match(ana, eva, luis, bots=["easy"], preset="rioplatense", private=True, **TERMS)
    four.play_until(lambda view: view["version"] > 12)
    four.resign(luis)
    ok(ana.put("players/Eva/follow/"), 204)

    paths = {person: ["notifications/"] for person in people}
    paths[ana] += ["rankings/", "players/Íñigo/", "me/following/", f"{mid_turn.path}chat/"]
    for match in [*finished, mid_turn, four]:
        for player in match.players:
            paths[player] += [match.path, f"{match.path}events/"]
    return paths, finished, [mid_turn, four]


def without_the_moving(value):
    if isinstance(value, dict):
        return {key: without_the_moving(item) for key, item in value.items() if key not in MOVING}
    return [*map(without_the_moving, value)] if isinstance(value, list) else value


def make(folder):
    folder.mkdir()
    schema = json.dumps(openapi_schema()).encode()
    folder.with_name(f"openapi-{folder.name}.json.gz").write_bytes(gzip.compress(schema))
    with tempfile.TemporaryDirectory() as data_dir, Server(data_dir) as server:
        paths, finished, playing = play(server)
        for match in finished:
            record = match.players[0].get(f"{match.path}record/")
            (folder / f"record-{match.id}.json").write_bytes(record.content)
        expected = {
            "tokens": {person.username: person.token for person in paths},
            "playing": {m.id: [player.username for player in m.players] for m in playing},
            "answers": {
                person.username: {path: without_the_moving(ok(person.get(path))) for path in own}
                for person, own in paths.items()
            },
        }
        backup = Path(data_dir, "backup.sqlite3")
        server.run("backup", str(backup))
        (folder / "site.sqlite3.gz").write_bytes(gzip.compress(backup.read_bytes()))
    (folder / "expected.json.gz").write_bytes(gzip.compress(json.dumps(expected).encode()))


if __name__ == "__main__":
    make(Path(__file__).parent / sys.argv[1])
