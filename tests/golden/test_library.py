"""The public imports still offer all that each release's did."""

import gzip
import json
from pathlib import Path

from games.engine.cards import mask_of
from games.engine.melds import solver_for
from games.engine.rules import PRESETS
from games.engine.table import extensions, layable, layouts, ways_to_lay_off
from tests.games.engine.helpers import cards
from tests.golden.library import offered
from tests.support.server import ROOT

RELEASED = sorted(Path(__file__).parent.glob("library-*.json.gz"))


def keeps(old, new):
    (gave, took, needed), (gives, takes, needs) = old, new
    return gives == gave and takes[: len(took)] == took and {*needs} <= {*needed}


def test_every_released_name_is_called_as_it_was():
    now = offered(ROOT)
    assert RELEASED
    for file in RELEASED:
        then = json.loads(gzip.decompress(file.read_bytes()))
        assert [name for name in then if name not in now or not keeps(then[name], now[name])] == []


def test_lay_offs_are_listed_as_in_the_first_release():
    def mask(text):
        return mask_of(cards(text))

    deck, hand = solver_for(PRESETS["rioplatense"]).deck, mask("6c j1 j2 1o")
    [meld] = layouts(deck, mask("3c 4c 5c"))
    sets = {mask(text) for text in ("", "6c", "j1", "j2", "6c j1", "6c j2")}
    assert layable(deck, [meld], hand) == sets
    assert {grown.mask & hand for grown, _lay_offs in extensions(deck, meld, 0, hand)} == sets
    ways = ways_to_lay_off(deck, [meld], mask("6c"), mask("7c"))
    assert [*ways] == [(0, 0), (mask("6c"), mask("7c"))]
