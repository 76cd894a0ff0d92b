"""The deck's sprite and the site's icons."""

import gzip
import re
import struct
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

IMAGES = Path(__file__).parents[2] / "chinchon_site" / "static" / "img"
SUITS = "oceb"
FIGURES = {10: {"sota"}, 11: {"horse", "rider"}, 12: {"rey"}}
SPRITE = ElementTree.parse(IMAGES / "deck.svg").getroot()
PARTS = {element.get("id"): element for element in SPRITE.iter() if element.get("id")}


def tag(element):
    return element.tag.rpartition("}")[2]


def drawn(part):
    """How many times each shared part appears in `part`, at any depth."""
    counts = Counter()
    for element in PARTS[part].iter():
        if tag(element) == "use":
            target = element.get("href").removeprefix("#")
            counts += Counter([target]) + drawn(target)
    return counts


def family(counts, pattern):
    return {part: count for part, count in counts.items() if re.fullmatch(pattern, part)}


@pytest.fixture(params=["deck.svg", "icon.svg"])
def elements(request):
    return list(ElementTree.parse(IMAGES / request.param).iter())


def test_sprite_has_every_card_and_suit():
    cards = [f"{number}{suit}" for suit in SUITS for number in range(1, 13)]
    expected = {f"card-{code}": "0 0 200 310" for code in [*cards, "j1", "j2", "back"]}
    for deck in ("large", "plain"):
        expected |= {f"{deck}-{code}": "0 0 200 310" for code in [*cards, "j1", "j2"]}
    expected |= {f"suit-{suit}": "0 0 100 100" for suit in SUITS}
    symbols = {name: part.get("viewBox") for name, part in PARTS.items() if tag(part) == "symbol"}
    assert symbols == expected


def test_sprite_is_small():
    source = (IMAGES / "deck.svg").read_bytes()
    assert len(source) < 100_000
    assert len(gzip.compress(source)) < 20_000


def test_references_resolve_and_every_part_is_used(elements):
    parts = [element for element in elements if element.get("id")]
    assert len({part.get("id") for part in parts}) == len(parts)
    shared = {f"#{part.get('id')}" for part in parts if tag(part) != "symbol"}
    assert {element.get("href") for element in elements if tag(element) == "use"} == shared


def test_only_what_every_browser_draws_from_an_external_file(elements):
    shapes = {"svg", "defs", "symbol", "g", "use", "path", "rect", "circle", "ellipse"}
    assert {tag(element) for element in elements} <= shapes
    for element in elements:
        for name, value in element.attrib.items():
            assert name not in {"style", "class"}
            assert not name.startswith("on")
            assert "url(" not in value


@pytest.mark.parametrize("suit", SUITS)
def test_cards_show_their_number_suit_and_figure(suit):
    for number in range(1, 13):
        counts = drawn(f"card-{number}{suit}")
        assert counts["paper"] == 1
        assert family(counts, r"n\d+") == {f"n{number}": 2}
        assert family(counts, "mark-.") == {f"mark-{suit}": 1}
        assert family(counts, "frame-.") == {f"frame-{suit}": 1}
        assert family(counts, "pip-.") == {f"pip-{suit}": 1 if number in FIGURES else number}
        assert set(family(counts, "sota|horse|rider|rey")) == FIGURES.get(number, set())


@pytest.mark.parametrize("suit", SUITS)
def test_the_decks_for_poor_sight_show_the_same_cards(suit):
    for number in range(1, 13):
        large, plain = drawn(f"large-{number}{suit}"), drawn(f"plain-{number}{suit}")
        for counts in (large, plain):
            assert family(counts, r"n\d+|mark-.") == {f"n{number}": 1, f"mark-{suit}": 1}
        assert family(large, "art-.*") == {f"art-{number}{suit}": 1}
        assert family(plain, "art-.*|pip-.") == {}


@pytest.mark.parametrize(("suit", "breaks"), [("o", 0), ("c", 1), ("e", 2), ("b", 3)])
@pytest.mark.parametrize("edge", [9, 301], ids=["top", "bottom"])
def test_frame_has_the_pintas_of_its_suit(suit, breaks, edge):
    x = y = start_x = 0
    strokes = 0
    for command, arguments in re.findall(r"([A-Z])([\d ]*)", PARTS[f"frame-{suit}"].get("d")):
        numbers = [int(number) for number in arguments.split()]
        if command == "M":
            x, y = numbers
            start_x = x
        elif command == "V":
            (y,) = numbers
        elif command == "H":
            (x,) = numbers
            strokes += y == edge
        else:
            assert (command, x) == ("Z", start_x)
    assert strokes - 1 == breaks


@pytest.mark.parametrize(
    ("name", "side"),
    [("icon-192", 192), ("icon-512", 512), ("icon-maskable-512", 512), ("apple-touch-icon", 180)],
)
def test_icons_are_small_square_pngs(name, side):
    image = (IMAGES / f"{name}.png").read_bytes()
    assert image.startswith(b"\x89PNG")
    assert struct.unpack(">II", image[16:24]) == (side, side)
    assert len(image) < 30_000
