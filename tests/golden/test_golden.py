"""What each release stored opens whole in this one. make.py wrote the folders beside this file."""

import gzip
import json
from pathlib import Path

import pytest

from accounts.avatars import AVATARS
from games.history.verifier.reading import parse, read_record
from games.history.verifier.verify import differences
from tests.support.callers import PASSWORD, Caller, ok
from tests.support.games import Match
from tests.support.server import wait_for

RELEASES = sorted(site.parent for site in Path(__file__).parent.glob("*/site.sqlite3.gz"))
# Each site has one rated game, between newcomers. Its winner and loser are rated again on upgrade.
RECOMPUTED = {1138: 1079, 927: 955}


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def cut_to(stored, answer):
    """The answer without the fields that were added since."""
    if isinstance(stored, dict) and isinstance(answer, dict):
        return {key: cut_to(stored[key], answer[key]) for key in stored if key in answer}
    if isinstance(stored, list) and isinstance(answer, list) and len(stored) == len(answer):
        return [*map(cut_to, stored, answer)]
    return answer


def with_todays_rating(stored):
    if stored.get("rating") in RECOMPUTED:
        return stored | {"rating": RECOMPUTED[stored["rating"]]}
    return stored


def as_today(stored):
    """Bots have been given names since. Their `username` and `bot` are as they were."""
    if str(stored.get("username")).startswith("bot:"):
        stored.pop("name", None)
    return with_todays_rating(stored)


def ratings_on(server):
    return [row["rating"] for row in Caller(server=server).read_all("rankings/")]


def test_its_records_verify(release):
    records = [read_record(parse(path.read_bytes())) for path in release.glob("record-*.json")]

    assert len(records) == 3
    assert [differences(record) for record in records] == [[], [], []]


def test_its_site_answers_as_it_did_and_its_games_play_on(release, new_server, tmp_path):
    answers = gzip.decompress((release / "expected.json.gz").read_bytes())
    expected = json.loads(answers, object_hook=as_today)
    backup = tmp_path / "site.sqlite3"
    backup.write_bytes(gzip.decompress((release / "site.sqlite3.gz").read_bytes()))
    new_server.run("restore", str(backup))

    with new_server as server:
        wait_for(lambda: ratings_on(server) == [*RECOMPUTED.values()])
        people = {name: Caller(token, name, server) for name, token in expected["tokens"].items()}
        for name, answers in expected["answers"].items():
            for path, stored in answers.items():
                assert cut_to(stored, ok(people[name].get(path))) == stored, path
        ok(Caller(server=server).post("tokens/", {"username": "íñigo", "password": PASSWORD}), 201)
        board = Caller(server=server).read_all("rankings/")
        assert board
        assert {row["avatar"] for row in board} <= {*AVATARS}
        for row in board:
            assert row in Caller(server=server).read_all(f"rankings/?search={row['username'][1:]}")

        for game_id, names in expected["playing"].items():
            match = Match.resume(game_id, *(people[name] for name in names))
            hand = match.view()["hand_number"]
            match.play_until(lambda view, hand=hand: view["hand_number"] > hand)
            while (view := match.view())["status"] == "playing":
                match.resign(match.players[view["turn"]])
            record = match.players[0].get(f"{match.path}record/").content
            assert differences(read_record(parse(record))) == []
