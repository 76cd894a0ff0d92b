import json
import random
from collections import Counter
from pathlib import Path

import pytest

from games.engine.cards import codes, parse_card, parse_cards
from games.engine.moves import Refusal
from games.engine.rules import TRADITIONAL, build_rules
from games.engine.showdown import InvalidHands, Showdown, score_showdown
from tests.games.engine.brute_force import BruteForce
from tests.games.engine.helpers import cards, random_rules, rich_hands

HARD_HANDS = json.loads(Path(__file__).with_name("showdowns.json").read_text())
CLOSER = "3c 4c 5c 10o 10c 10e 2e"
SECOND = "11o 11c 11e 10b 1o 1e 3o"


def players(*hands, totals=None, **overrides):
    showdown = score_showdown(build_rules(overrides=overrides), list(map(cards, hands)), totals)
    return showdown.to_dict()["players"]


@pytest.mark.parametrize("case", HARD_HANDS, ids=lambda case: case["why"])
def test_hard_hands(case):
    body = case["body"]
    rules = build_rules(overrides=body.get("rules", {}))
    try:
        showdown = score_showdown(rules, list(map(parse_cards, body["hands"])), body.get("totals"))
    except Refusal as refusal:
        got = {"code": refusal.code}
    else:
        got = {
            "points": [player.points for player in showdown.players],
            "out": [player.out for player in showdown.players],
            "winners": list(showdown.winners),
        }
    assert {key: got.get(key) for key in case["expect"]} == case["expect"]


def check_random_showdowns(rng, count, tables=(2, 3, 4), **fixed):
    """Returns how often lay-offs, wild lay-offs and chains came up."""
    seen = Counter()
    for _ in range(count):
        rules = random_rules(rng, **fixed)
        brute = BruteForce(rules)
        for seats in tables:
            hands = rich_hands(rng, rules, seats, most_hoarded=4 if seats < 4 else 2)
            showdown = score_showdown(rules, hands)
            brute.check([codes(hand) for hand in hands], showdown.to_dict())
            assert Showdown.from_dict(showdown.to_dict()) == showdown
            lay_offs = [lay_off for player in showdown.players for lay_off in player.lay_offs]
            seen["lay-off"] += len(lay_offs)
            seen["wild"] += sum(lay_off.stands_for is not None for lay_off in lay_offs)
            seen["chain"] += len(lay_offs) - len({lay_off.onto for lay_off in lay_offs})
    return seen


@pytest.mark.parametrize("wild", ["none", "as_de_oros", "jokers"])
@pytest.mark.parametrize("lay_offs", ["whole_table", "in_order", "closer_only"])
def test_showdowns_under_random_rules_agree_with_brute_force(wild, lay_offs):
    seen = check_random_showdowns(
        random.Random(wild + lay_offs), 40, wild=wild, lay_offs=lay_offs, decks=1
    )
    assert seen["lay-off"] > 30
    assert seen["chain"] > 5
    assert seen["wild"] == 0 if wild == "none" else seen["wild"] > 3


@pytest.mark.parametrize("wild", ["none", "as_de_oros", "jokers"])
@pytest.mark.parametrize("lay_offs", ["whole_table", "in_order", "closer_only"])
def test_showdowns_with_two_decks_agree_with_brute_force(wild, lay_offs):
    rng = random.Random(wild + lay_offs)
    seen = check_random_showdowns(rng, 10, (2, 3, 5, 8), wild=wild, lay_offs=lay_offs, decks=2)
    assert seen["lay-off"] > 20
    assert seen["chain"] > 2
    assert seen["wild"] == 0 if wild == "none" else seen["wild"] > 0


def test_twins_are_laid_off_one_by_one():
    hands = ("3c 4c 5c 6o 6o 6e 2e", "6c 6c 10o 10o 1b 12e 11b")
    second = players(*hands, decks=2)[1]
    assert sorted((x["card"], x["onto"]) for x in second["lay_offs"]) == [("6c", 0), ("6c", 1)]
    assert second["loose"] == ["10o", "10o", "12e", "1b", "11b"]


def test_showdowns_without_lay_offs_agree_with_brute_force():
    assert check_random_showdowns(random.Random(0), 30, lay_offs="none")["lay-off"] == 0


def test_the_form_of_a_showdown():
    showdown = score_showdown(TRADITIONAL, [cards(CLOSER), cards(SECOND)], [0, 96], hand_number=2)
    assert showdown.to_dict() == {
        "hand_number": 2,
        "closer": 0,
        "chinchon": False,
        "scored": True,
        "winners": [0],
        "players": [
            {
                "seat": 0,
                "melds": [["10o", "10c", "10e"], ["3c", "4c", "5c"]],
                "lay_offs": [],
                "loose": ["2e"],
                "points": 2,
                "total": 2,
                "out": False,
                "reentered": False,
            },
            {
                "seat": 1,
                "melds": [["11o", "11c", "11e"]],
                "lay_offs": [{"card": "10b", "onto": 0}],
                "loose": ["1o", "3o", "1e"],
                "points": 5,
                "total": 101,
                "out": True,
                "reentered": False,
            },
        ],
    }


def test_a_wild_lay_off_says_whose_place_it_takes_and_opens_the_next():
    second = players(CLOSER, "j1 7c 1o 3e 5b 12o 11b", wild="jokers")[1]
    assert [(x["card"], x.get("as")) for x in second["lay_offs"]] == [("j1", "6c"), ("7c", None)]


def test_a_wild_card_keeps_its_place_and_fills_its_meld_s_quota():
    hands = ("3c j1 5c 10o 10c 10e 10b", "4c j2 1o 3e 5b 12o 11b")
    assert players(*hands, wild="jokers")[1]["lay_offs"] == []
    second = players(*hands, wild="jokers", wilds_per_meld=2)[1]
    assert [lay_off["card"] for lay_off in second["lay_offs"]] == ["j2"]


def test_the_as_de_oros_laid_off_in_its_own_place_stands_for_nothing():
    second = players("1c 1e 1b 5o 5c 5e 5b", "1o 3c 7e 10b 12o 11c 2b", wild="as_de_oros")[1]
    assert [set(lay_off) for lay_off in second["lay_offs"]] == [{"card", "onto"}]


def test_a_meld_stays_whole_when_laying_it_off_is_no_cheaper():
    second = players("1c 2c 3c 12o 12c 12e 1e", "4c 5c 6c 2o 7e 10b 11o")[1]
    assert (second["melds"], second["lay_offs"]) == ([["4c", "5c", "6c"]], [])


@pytest.mark.parametrize(
    ("wild_value", "run"), [(25, ["j1", "11c", "12c"]), (0, ["j1", "10c", "11c", "12c"])]
)
def test_an_unseen_joker_counts_in_what_a_player_offers(wild_value, run):
    # The longer run offers 6c rather than 7c, but leaves room for the other joker on the sotas.
    hands = ("10o 10c 10e 10b 11c 12c j1", "1o 3c 5e 7b 2o 4c 6e")
    assert run in players(*hands, wild="jokers", wild_value=wild_value)[0]["melds"]


def test_a_run_of_seven_in_another_hand_is_only_a_meld():
    shown = players(CLOSER, "1b 2b 3b 4b 5b 6b 7b")
    assert [(player["points"], player["out"]) for player in shown] == [(2, False), (0, False)]


def test_a_scored_chinchon_is_a_close_with_all_seven():
    hands = ("1b 2b 3b 4b 5b 6b 7b", SECOND)
    assert [player["points"] for player in players(*hands, chinchon=-50)] == [-50, 5]
    barred = players(*hands, chinchon=-50, lay_offs_after_clean_close=False)
    assert [player["points"] for player in barred] == [-50, 13]


def test_a_player_who_goes_over_comes_back_at_the_highest_total():
    third = players(CLOSER, "1b 2b 3b 4b 12o 12c 12e", SECOND, totals=[70, 9, 96], reentries=1)[2]
    assert (third["points"], third["total"], third["out"], third["reentered"]) == (
        5,
        72,
        False,
        True,
    )


@pytest.mark.parametrize(
    ("hands", "totals", "fault", "seat", "card"),
    [
        ([CLOSER], None, "hand_count", None, None),
        ([CLOSER, "1o 2o"], None, "hand_size", 1, None),
        ([CLOSER, "1o 2o 3o 4o 5o 6o 8o"], None, "card_not_in_deck", 1, "8o"),
        ([CLOSER, "1o 2o 3o 4o 5o 6o j1"], None, "card_not_in_deck", 1, "j1"),
        ([CLOSER, "1o 2o 3o 4o 5o 6o 2e"], None, "repeated_card", 1, "2e"),
        ([CLOSER] * 5, None, "too_few_decks", None, None),
        ([CLOSER, SECOND], [0], "totals_count", None, None),
    ],
)
def test_impossible_hands_name_their_fault(hands, totals, fault, seat, card):
    with pytest.raises(InvalidHands) as raised:
        players(*hands, totals=totals)
    error = raised.value
    assert (error.code, error.seat, error.card) == (fault, seat, card and parse_card(card))


def test_four_jokers_among_many_runs_are_laid_off_in_the_one_best_way():
    """So many ways tie here that a search must prune them, and it must not lose this one."""
    hands = [
        *("7o 8o 9o 5c 8c 9c 10c", "1e 2e 3e 4b 5b 6b 8b", "8o 9o 10o 9c 10c 11c 11e"),
        *("6o 2c 3c 4c 6c 7e 8e", "2o 3o 4o 7e 8e 9e 12b", "4c 6c 6e 12e 4b 5b 6b"),
        *("5o 6o 7o 8c 7b 8b 9b", "1o 12c 3b j1 j1 j2 j2"),
    ]
    changes = {"wild_value": 0, "wilds_per_meld": 2, "close_max": 12, "lay_offs": "in_order"}
    showdown = score_showdown(build_rules("rioplatense", changes, 8), list(map(cards, hands)))
    laid = showdown.to_dict()["players"][-1]["lay_offs"]
    assert [(one.get("as", one["card"]), one["onto"]) for one in laid] == [
        *(("3b", 3), ("11o", 4), ("12o", 4), ("12c", 5), ("1o", 7), ("5e", 8), ("3b", 9))
    ]
