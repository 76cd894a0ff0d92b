import random
from dataclasses import replace

import pytest
from django.utils import translation

from games.engine.cards import mask_of, parse_cards
from games.engine.deck import deck_for
from games.engine.melds import solver_for
from games.engine.rules import ALLOWED, PRESETS, TRADITIONAL, build_rules
from games.house_rules import examples
from games.play import rule_wording
from tests.games.engine.helpers import random_rules

SOME_RULES = [*PRESETS.values(), *(random_rules(random.Random(seed)) for seed in range(40))]


@pytest.fixture(autouse=True)
def _english():
    translation.activate("en")


def other_value(key, value):
    allowed = ALLOWED[key]
    return next(other for other in (*allowed.choices, *(allowed.span or ())) if other != value)


@pytest.mark.parametrize("key", ALLOWED)
def test_changing_any_rule_changes_the_words(key):
    jokers = build_rules(overrides={"wild": "jokers"})
    changed = replace(jokers, **{key: other_value(key, getattr(jokers, key))})
    assert rule_wording.differences(changed) != rule_wording.differences(jokers)


def test_differences_leave_out_what_has_no_effect():
    assert rule_wording.differences(TRADITIONAL) == []
    assert rule_wording.differences(replace(TRADITIONAL, wild_value=3, wilds_per_meld=2)) == []
    assert rule_wording.differences(PRESETS["corta"]) == [
        "The game lasts at most 3 hands; the lowest total wins."
    ]
    assert rule_wording.title(PRESETS["corta"]) == "short game"
    assert rule_wording.title(replace(TRADITIONAL, limit=70)) == "house rules"


def test_the_words_give_a_chinchon_the_score_that_the_engine_does():
    rules = build_rules("rioplatense", {"clean_close": -40, "chinchon": -20, "wild_chinchon": -5})
    for topic, last in (("chinchon", "7c"), ("wild_chinchon", "j1")):
        hand = mask_of(parse_cards(["1c", "2c", "3c", "4c", "5c", "6c", last]))
        assert (
            f"scores {solver_for(rules).closing(hand).points}"
            in rule_wording.sentences(rules)[topic]
        )


def test_the_address_of_any_rules_shows_those_rules(client):
    for rules in [*SOME_RULES, build_rules(overrides={"deck": 48, "face_values": "8-9-10"})]:
        response = client.get(rule_wording.rules_url(rules), headers={"Accept-Language": "en"})
        assert response.context["rules"] == rules
        assert f"With exactly {rules.limit} you are still in." in response.text


def test_each_example_has_the_verdict_that_its_caption_explains():
    for rules in SOME_RULES:
        melds, wilds = examples.meld_examples(rules), examples.wild_examples(rules)
        closes = examples.closing_examples(rules)
        assert [example.good for example in melds] == [True, True, True, False, False]
        assert [example.good for example in examples.twin_examples(rules)] == [True, False]
        expected = {
            "none": [],
            "as_de_oros": [True, True],
            "jokers": [True, True, rules.wilds_per_meld == 2],
        }
        assert [example.good for example in wilds] == expected[rules.wild]
        for example in [*melds, *wilds, *closes]:
            cards = parse_cards(code for group in example.groups for code in group)
            assert set(cards) <= set(deck_for(rules).cards)
        for example in closes:
            assert len({code for group in example.groups for code in group}) == 7


def test_the_closing_examples_lie_on_both_sides_of_the_limit():
    shown = examples.closing_examples(PRESETS["as_de_oros"])
    assert [(example.groups[-1], example.good) for example in shown[1:4]] == [
        (["3e"], True),
        (["4e"], False),
        (["1c", "1e"], False),
    ]
    assert shown[-1].caption == "Seven in a run: it closes and scores -25."


def test_the_showdown_example_tells_the_kinds_of_lay_off_apart():
    kinds = ALLOWED["lay_offs"].choices
    showdowns = [examples.showdown_example(replace(TRADITIONAL, lay_offs=kind)) for kind in kinds]
    laid = [sum(len(player["lay_offs"]) for player in one["players"]) for one in showdowns]
    assert laid == [3, 2, 1, 0]


def test_an_address_is_read_kindly_and_a_bad_value_is_named(client):
    english = {"Accept-Language": "en"}
    page = client.get("/rules/?preset=Corta&throw_back=False&limit=+70&utm=x", headers=english)
    assert page.context["rules"] == build_rules("corta", {"throw_back": False, "limit": 70})
    assert 'aria-label="jack of cups"' in page.text
    refused = client.get("/rules/?limit=7", headers=english)
    assert refused.status_code == 400
    assert "limit cannot be 7" in refused.text
