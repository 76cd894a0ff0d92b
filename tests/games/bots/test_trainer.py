"""The weights are fitted in C and used in Python, so both must see a position the same way."""

import gzip
import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from games.bots.expert import ExpertPosition
from games.bots.memory import Memory, Rival
from games.bots.position import Position
from games.engine.cards import mask_of
from games.engine.game import start
from games.engine.rules import Rules
from games.engine.shuffle import Seed
from games.engine.sight import view_of

ROOT = Path(__file__).parents[3]
CLOSE = 2
WINS = -1000
BOTS = ROOT / "games/bots"
HARD = BOTS / "weights.json"

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")


@pytest.fixture(scope="module")
def trainer(tmp_path_factory):
    program = tmp_path_factory.mktemp("trainer") / "train"
    source = ROOT / "scripts/trainer/train.c"
    subprocess.run(["cc", "-O1", "-o", program, source, "-lm"], check=True)
    return program


def rules_of(numbers):
    names = (
        "limit hands deck face_values wild wild_value wilds_per_meld close_loose_cards close_max "
        "close_in_first_round clean_close chinchon wild_chinchon lay_offs reentries"
    )
    *numbers, closer_only, none_after_clean_close, decks = numbers
    raw = Rules(**dict(zip(names.split(), numbers, strict=True)))
    return replace(
        raw,
        decks=decks,
        hands=raw.hands or None,
        face_values=("8-9-10", "10-10-10", "10-11-12")[raw.face_values],
        wild=("none", "as_de_oros", "jokers")[raw.wild],
        chinchon="win" if raw.chinchon == WINS else raw.chinchon,
        lay_offs="closer_only" if closer_only else "whole_table" if raw.lay_offs else "none",
        lay_offs_after_clean_close=not none_after_clean_close,
    )


def rival_of(seat):
    *deeds, when, _room, _lives = seat
    last = (None if field == -1 else field for field in deeds[3:])
    return Rival(*map(mask_of, deeds[:3]), *last, dict(enumerate(when)))


def position_of(kind, choice):
    rules, seats, me = rules_of(choice["rules"]), choice["seats"], choice["me"]
    state = start(rules, len(seats), Seed(bytes(32), ("",) * len(seats))).state
    view = replace(
        view_of(state, me),
        turn=me,
        phase="discard",
        hand=mask_of(choice["hand"]),
        stock=choice["stock"],
        picked=tuple(mask_of(seat[0]) for seat in seats),
        discards=tuple(choice["pile"]),
        may_close=bool(choice["may_close"]),
        hands_scored=rules.hands - choice["hands_left"] if rules.hands else 0,
        totals=tuple(rules.limit - seat[-2] for seat in seats),
        reentries_used=tuple(rules.reentries - seat[-1] for seat in seats),
    )
    players = list(map(rival_of, seats))
    return kind(view, Memory((*players[me + 1 :], *players[:me]), mask_of(choice["recycled"])))


@pytest.mark.parametrize(
    ("position_kind", "level", "file"),
    [
        (Position, [], "weights.json"),
        (ExpertPosition, ["expert", HARD], "expert.json.gz"),
        (ExpertPosition, ["two-decks", HARD], "expert-two-decks.json.gz"),
    ],
    ids=["hard", "expert", "two-decks"],
)
def test_the_bot_and_the_trainer_give_every_option_the_same_value(
    trainer, tmp_path, position_kind, level, file
):
    weights = (BOTS / file).read_bytes()
    (tmp_path / "plain").write_bytes(gzip.decompress(weights) if level else weights)
    command = [trainer, *level, "trace", tmp_path / "plain", "1500"]
    lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
    # Two decks seldom run out, so reshuffles are picked from all the hands.
    reshuffled = [line for line in lines if b'"recycled": []' not in line]
    choices = list(map(json.loads, lines[:1200] + reshuffled[:100]))
    assert any(choice["recycled"] for choice in choices)
    assert len({tuple(choice["rules"]) for choice in choices}) > 8
    for choice in choices:
        position = position_of(position_kind, choice)
        for kind, card, expected in choice["options"]:
            if kind == CLOSE:
                value = position.value_of_close(position.view.closes[card])
            else:
                value = position.value_of_discard(card)
            assert value == pytest.approx(expected, abs=0.15), (choice, kind, card)


@pytest.mark.parametrize("level", [[], ["expert", HARD]], ids=["hard", "expert"])
def test_the_same_seed_fits_the_same_weights_and_another_does_not(trainer, tmp_path, level):
    def fitted(seed):
        path = tmp_path / "weights.json"
        subprocess.run([trainer, *level, "fit", path, "30", "0.001", seed], check=True)
        return json.loads(path.read_text())

    assert fitted("1") == fitted("1") != fitted("2")


def test_the_weights_that_ship_are_under_two_megabytes():
    assert 1_000_000 < sum(path.stat().st_size for path in BOTS.glob("*.json*")) < 2_000_000
