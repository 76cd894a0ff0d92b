import json
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

from games.engine import game
from games.engine.cards import cards_in, codes
from games.engine.moves import Resign
from games.engine.rules import TRADITIONAL
from games.engine.shuffle import Seed, below, first_dealer, seed_hash, shuffled, words
from tests.games.engine.helpers import Table, cards

PAGE = (Path(__file__).parents[3] / "docs/programmer/shuffle.md").read_text(encoding="utf-8")
VECTORS = json.loads(PAGE.split("```json")[1].split("```")[0])
SECRET = bytes.fromhex(VECTORS["secret"])


def test_the_documented_hash():
    assert seed_hash(SECRET) == VECTORS["seed_hash"]


@pytest.mark.parametrize("vector", VECTORS["streams"], ids=lambda vector: vector["label"])
def test_the_documented_streams(vector):
    seed, label = Seed(SECRET, tuple(vector["nonces"])), vector["label"]
    if label == "dealer":
        assert list(islice(words(seed, label), 10)) == vector["words"]
        assert first_dealer(seed, len(seed.nonces)) == vector["dealer"]
    else:
        assert shuffled(seed, label, cards(vector["cards"])) == cards(vector["shuffled"])


def test_a_deal_follows_the_documented_order():
    order = next(v for v in VECTORS["streams"] if v["label"] == "deal/1")["shuffled"].split()
    started, dealt = game.start(TRADITIONAL, 2, Seed(SECRET, ("", ""))).events
    deal = dealt.revealed()
    assert started.public["dealer"] == 1
    assert deal["hands"] == [order[0:14:2], order[1:14:2]]
    assert [deal["discard_top"], *deal["stock_order"]] == order[14:]


def test_reshuffles_and_leavers_use_the_documented_labels():
    table = Table(4)
    for label in ("reshuffle/1/1", "reshuffle/1/2"):
        stock = table.pass_turns(11).state.stock
        assert table.events[-1].public["stream"] == label
        assert stock == shuffled(table.seed, label, stock)
    hand = cards_in(table.state.hands[3])
    returned = table.play(Resign(), seat=3).events[0].sealed["returned"]
    assert returned == codes(shuffled(table.seed, "leave/1/3", hand))


def test_nonces_cannot_run_into_each_other():
    splits = [("ab", ""), ("a", "b"), ("", "ab"), ("ab", "", ""), ("a\0", "b"), ("a", "\0b")]
    assert len({next(words(Seed(SECRET, nonces), "deal/1")) for nonces in splits}) == len(splits)


def test_words_that_would_bias_the_result_are_skipped():
    assert below(iter([2**32 - 1, 2**32 - 2]), 3) == 2


def test_every_order_is_about_equally_likely():
    seed = Seed(SECRET, ("", ""))
    counts = Counter(shuffled(seed, f"deal/{hand}", range(4)) for hand in range(12_000))
    assert len(counts) == 24
    assert sum((count - 500) ** 2 / 500 for count in counts.values()) < 49.7  # chi-square, p=0.001
