"""`chinchon verify` on records of engine-played games, as saved, re-saved and tampered with."""

import json
import random
import subprocess
import sys
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots.plain import plain_move
from games.engine import game, log
from games.engine.cards import UnknownCard, code, parse_card
from games.engine.moves import Discard, Draw, Resign
from games.engine.rules import build_rules
from games.engine.shuffle import Seed, seed_hash
from games.engine.sight import view_of
from games.history.verifier import command, layout, splitting
from games.history.verifier.reading import NotARecord, parse, read_record
from games.history.verifier.verify import differences
from tests.games.history.conftest import record_of
from tests.support.server import ROOT, clean_environment

FUZZ = settings(max_examples=150, derandomize=True, database=None, deadline=None)
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=4,
)


@cache
def _sample():
    """Three seats with jokers: a showdown in the first hand, and two resignations in the second."""
    seed = Seed(bytes(range(32)), ("año", "", "x"))
    step = game.start(build_rules("rioplatense"), 3, seed)
    events = list(step.events)

    def play(seat, move):
        nonlocal step
        step = game.apply(step.state, seat, move, seed)
        events.extend(step.events)

    while step.state.hand_number == 1:
        play(step.state.turn, plain_move(view_of(step.state, step.state.turn)))
    last = step.state.turn
    play(last, Draw("stock"))
    play(last, Discard(step.state.drawn))
    for seat in {0, 1, 2} - {last}:
        play(seat, Resign())
    pairs = zip(events, log.states(events), strict=True)
    return {
        "format": layout.FORMAT,
        "format_version": layout.FORMAT_VERSION,
        **layout.outcome_of(step.state, len(events)),
        "players": list(layout.standings_of(step.state)),
        "rules": step.state.rules.to_dict(),
        "seed": seed.secret.hex(),
        "seed_hash": seed_hash(seed.secret),
        "nonces": list(seed.nonces),
        "events": [layout.entry_of(number, *pair) for number, pair in enumerate(pairs, 1)],
    }


def sample():
    return json.loads(json.dumps(_sample()))


def verifies(record):
    try:
        return not differences(read_record(record))
    except NotARecord:
        return False


def places(value):
    """Each container within a JSON value, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def altered(value):
    if isinstance(value, bool):
        return not value
    if not isinstance(value, str):
        return 1 if value is None else value + 1
    try:
        return code((parse_card(value) + 1) % 50)
    except UnknownCard:
        return value[:-1] + ("1" if value.endswith("0") else "0")


@pytest.fixture
def run(tmp_path, capsys):
    def verify(content, *options):
        path = tmp_path / "partida.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return command.main([str(path), *options]), "".join(capsys.readouterr())

    return verify


def test_the_command_needs_no_settings_and_leaves_no_data_folder(finished, tmp_path):
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "verify", "-"],
        input=json.dumps(record_of(finished)),
        env=clean_environment(CHINCHON_DATA_DIR=str(tmp_path / "data"), DATABASE_URL="none"),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "hands: 2" in done.stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_record_saved_again_by_an_editor_verifies(run, encoding):
    text = json.dumps(sample(), indent="\t", sort_keys=True, ensure_ascii=False)
    text = text.replace("\n", "\r\n").replace('"seat": 1', '"seat": 1.0').replace('"3c"', '"3C"')
    assert run(f"{text}\r\n".encode(encoding))[0] == command.VERIFIED


def test_no_single_value_can_change():
    record = sample()
    assert verifies(record)
    for container, key in places(record):
        if not isinstance(original := container[key], dict | list):
            container[key] = altered(original)
            assert not verifies(record), (key, original)
            container[key] = original


@pytest.mark.parametrize("change", [list.pop, lambda events, at: events.insert(at, {**events[at]})])
def test_no_event_can_be_dropped_or_added_even_with_the_numbers_mended(change):
    for index in range(len(sample()["events"])):
        record = sample()
        change(record["events"], index)
        for number, event in enumerate(record["events"], 1):
            event["number"] = record["version"] = number
        assert not verifies(record), index


def test_it_says_what_differs_and_where(run):
    record = sample()
    showdown = next(event for event in record["events"] if event["type"] == "showdown")
    points, showdown["players"][1]["points"] = showdown["players"][1]["points"], 999
    assert run(record) == (
        command.DIFFERS,
        "NOT VERIFIED: the record differs from what its seed and its moves give.\n"
        f"  event {showdown['number']}, hand 1, showdown: "
        f"players[1].points is 999 in the record, but {points} on replaying\n",
    )


def test_the_hash_that_the_player_noted_is_compared(run):
    record = sample()
    assert run(record, "--seed-hash", f" {record['seed_hash'].upper()} ")[0] == command.VERIFIED
    status, said = run(record, "--seed-hash", "0" * 64)
    assert status == command.DIFFERS
    assert f"the hash that you noted is {'0' * 64}" in said


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \r\n", "empty"),
        (b'{"format": ', "line 1, column 12"),
        (b"\xff\xfe\x00", "Save it as UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "enormous number"),
        (b'{"seed": 1, "seed": 2}', '"seed" stands twice'),
        ({"code": "game_not_finished", "detail": "Not yet."}, 'refusal: "Not yet."'),
        ({"id": "k3J9xQ2m"}, "record/"),
        ([{"format": layout.FORMAT}], "a line of its own"),
        ({"format": layout.FORMAT, "format_version": 3}, "version 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_with_the_cause(run, content, cause):
    status, said = run(content)
    assert status == command.UNREADABLE
    assert cause in said


def lines(*records, **style):
    return "".join(json.dumps(record, ensure_ascii=False, **style) + "\n" for record in records)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("indent", [None, 0, 2])
def test_many_records_verify_however_they_were_saved(run, encoding, indent):
    text = "\n" + lines(sample(), sample(), sample(), indent=indent).replace("\n", " \r\n\r\n")
    status, said = run(text.encode(encoding))
    assert status == command.VERIFIED
    assert said.startswith("Verified 3 games")
    assert "hands: 6," in said


@pytest.mark.parametrize(("encoding", "count"), [("cp1252", 1), ("cp1252", 2), ("utf-16", 2)])
def test_other_encodings_are_refused_with_how_to_save_the_file(run, encoding, count):
    status, said = run(lines(*[sample()] * count).encode(encoding))
    assert status == command.UNREADABLE
    assert "as UTF-8" in said


def test_files_with_a_bom_each_can_be_joined(run):
    assert run(lines(sample()).encode("utf-8-sig") * 2)[1].startswith("Verified 2 games")


def test_a_bad_record_among_many_is_named_and_the_rest_are_checked(run):
    forged = sample() | {"id": "k3J9xQ2m", "winners": [0, 1, 2]}
    status, said = run(lines(sample(), forged, {"id": 1}, sample()).encode())
    assert status == command.DIFFERS
    assert 'game "k3J9xQ2m", line 2, differs' in said
    assert "Line 3 is not a game's record" in said
    assert "of 4 records, verified: 2, different: 1, unreadable: 1." in said


def test_a_download_that_was_cut_short_does_not_verify(run):
    status, said = run(lines(sample(), sample(), sample()).encode()[:-100])
    assert status == command.UNREADABLE
    assert "not JSON (line 3, " in said
    assert "verified: 2," in said


def test_a_noted_hash_is_not_ignored_among_many(run):
    status, said = run(lines(sample(), sample()).encode(), "--seed-hash", "0" * 64)
    assert (status, "one game" in said) == (command.UNREADABLE, True)


def test_the_size_of_a_record_is_limited_but_not_that_of_the_file(run, monkeypatch):
    line = lines(sample())
    monkeypatch.setattr(splitting, "LARGEST_RECORD", len(line.encode()))
    assert run(line.encode() * 3)[0] == command.VERIFIED
    for larger in (" " + line, lines(sample(), indent=1)):
        assert "larger than any game" in run(larger.encode())[1]


def test_a_nonce_whose_accent_was_split_off_is_named_as_the_likely_cause(run):
    status, said = run(lines(sample()).replace("ñ", "n\u0303").encode())
    assert (status, "accent stored apart" in said) == (command.DIFFERS, True)


def test_a_missing_file_is_named(tmp_path, capsys):
    assert command.main([str(tmp_path / "lost.json")]) == command.UNREADABLE
    assert "lost.json" in capsys.readouterr().err


@FUZZ
@given(st.binary(max_size=40))
def test_random_bytes_are_not_a_record(content):
    with pytest.raises(NotARecord):
        read_record(parse(content))


@FUZZ
@given(st.integers(0, 10**6), JSON_VALUES)
def test_anything_in_any_place_gets_a_verdict(choice, value):
    record = sample()
    container, key = random.Random(choice).choice(list(places(record)))
    original, container[key] = container[key], value
    assert not verifies(record) or value == original


@pytest.mark.parametrize("nonce", ["úaú¿b", "©Ã©ÃÂÃ", "\u200b", "charset=cp1252 ñ", "ñ€“"])
def test_no_nonce_makes_a_record_read_in_another_encoding(nonce):
    record = sample() | {"nonces": [nonce]}
    for encoding in ("utf-8", "utf-16", "utf-16-be"):
        assert parse(json.dumps(record, ensure_ascii=False).encode(encoding)) == record
