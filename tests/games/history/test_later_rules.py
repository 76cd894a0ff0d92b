"""A release with one more rule, made by editing a copy of the source."""

import json
import shutil
import subprocess
import sys

import pytest

from games.history.verifier.reading import NotARecord, read_record
from games.history.verifier.verify import differences
from games.models import Game
from tests.games.history.conftest import record_of
from tests.support.callers import Caller, ok
from tests.support.server import ROOT, clean_environment

GOLDEN = sorted(ROOT.glob("tests/golden/*/record-*.json"))
EDITS = [
    ("    reentries: int = 0\n", "    mercy: int = 0\n"),
    ('    "reentries": Allowed(span=(0, 3)),\n', '    "mercy": Allowed(span=(0, 3)),\n'),
]
PLAY = """
import json, sys
from games.engine import game, log, rules, shuffle
from games.history.verifier import layout

seed = shuffle.Seed(bytes(32), ("", ""))
start = game.start(rules.build_rules(overrides={"mercy": int(sys.argv[1])}), 2, seed)
state, more = game.cancel(start.state, "operator")
events = start.events + more
pairs = enumerate(zip(events, log.states(events)), 1)
print(json.dumps({
    "format": layout.FORMAT, "format_version": 1, **layout.outcome_of(state, len(events)),
    "players": list(layout.standings_of(state)), "rules": state.rules.to_record(),
    "seed": seed.secret.hex(), "seed_hash": shuffle.seed_hash(seed.secret), "nonces": ["", ""],
    "events": [layout.entry_of(number, *pair) for number, pair in pairs],
}))
"""
VERIFY = """
import sys
from games.history.verifier.command import main
print([main([path]) for path in sys.argv[1:]])
"""


@pytest.fixture(scope="module")
def later_release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("later")
    for package in ("games/engine", "games/history/verifier"):
        shutil.copytree(ROOT / package, folder / package)
    rules = folder / "games/engine/rules.py"
    for last, added in EDITS:
        assert last in rules.read_text()
        rules.write_text(rules.read_text().replace(last, last + added))

    def run(program, *arguments):
        command = [sys.executable, "-c", program, *arguments]
        return subprocess.check_output(command, cwd=folder, env=clean_environment(), text=True)

    return run


def test_it_verifies_the_records_of_earlier_releases(later_release):
    assert len(GOLDEN) >= 6
    assert later_release(VERIFY, *GOLDEN).splitlines()[-1] == str([0] * len(GOLDEN))


def test_this_release_verifies_its_ordinary_records(later_release):
    record = later_release(PLAY, "0")
    assert "mercy" not in record
    assert differences(read_record(json.loads(record))) == []


def test_its_record_names_the_new_rule_where_it_is_used(later_release, tmp_path):
    record = json.loads(later_release(PLAY, "2"))
    assert record["rules"]["mercy"] == record["events"][0]["rules"]["mercy"] == 2
    with pytest.raises(NotARecord, match="mercy"):
        read_record(record)
    (tmp_path / "whole").write_text(json.dumps(record))
    del record["events"][0]["rules"]["mercy"]
    (tmp_path / "cut").write_text(json.dumps(record))
    assert later_release(VERIFY, tmp_path / "whole", tmp_path / "cut").endswith("[0, 1]\n")


def test_a_game_stored_before_a_rule_existed_shows_its_traditional_value(finished):
    rules = finished.view()["rules"]
    Game.objects.update(rules={key: rules[key] for key in rules.keys() - {"close_max"}})
    assert finished.view()["rules"] == rules
    assert ok(Caller().get(f"{finished.path}replay/"))["rules"] == rules
    assert differences(read_record(record_of(finished))) == []
