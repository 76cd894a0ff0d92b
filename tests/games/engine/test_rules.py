from dataclasses import fields

import pytest

from games.engine.cards import UnknownCard, code, parse_card
from games.engine.rules import (
    ALLOWED,
    PRESETS,
    TRADITIONAL,
    InvalidRules,
    Rules,
    build_rules,
    preset_of,
)


def test_card_codes_are_read_in_any_case_and_with_spaces():
    assert [code(parse_card(text)) for text in (" 12B", "1o\n", "J2")] == ["12b", "1o", "j2"]


@pytest.mark.parametrize("text", ["", "13o", "0o", "1x", "j3", "1 o", None, 7])
def test_unknown_cards(text):
    with pytest.raises(UnknownCard):
        parse_card(text)


def test_every_rule_has_allowed_values_that_include_its_default():
    assert list(ALLOWED) == [field.name for field in fields(Rules)]
    assert build_rules("rioplatense", TRADITIONAL.to_dict()) == TRADITIONAL


@pytest.mark.parametrize("name", PRESETS)
def test_presets_are_stored_and_recognised(name):
    assert preset_of(Rules.from_dict(build_rules(name).to_dict())) == name
    assert preset_of(build_rules(name, {"limit": 70})) is None


@pytest.mark.parametrize(
    ("preset", "overrides", "faces"),
    [
        ("tradicional", {"deck": 48}, "10-11-12"),
        ("tradicional", {"deck": 48, "face_values": "8-9-10"}, "8-9-10"),
        ("rioplatense", {}, "10-11-12"),
        ("rioplatense", {"deck": 40}, "8-9-10"),
        ("as_de_oros", {"deck": 48}, "10-10-10"),
    ],
)
def test_face_values_follow_the_deck_unless_chosen(preset, overrides, faces):
    assert build_rules(preset, overrides).face_values == faces


def test_stored_rules_take_defaults_for_keys_added_since():
    assert Rules.from_dict({"limit": 100}) == TRADITIONAL


def test_every_key_at_fault_is_named():
    bad = {
        "limit": 19,
        "hands": 51,
        "deck": 40.0,
        "wild": ["jokers"],
        "wilds_per_meld": True,
        "reentries": False,
        "throw_back": 1,
        "chinchon": -9,
        "close_max": "4",
        "clean_close": None,
        "limt": 100,
    }
    with pytest.raises(InvalidRules) as raised:
        build_rules("familiar", bad | {"wild_value": 0})
    assert raised.value.keys == ("preset", *bad)
