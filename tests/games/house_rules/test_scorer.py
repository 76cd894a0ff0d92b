import json

import pytest

from accounts.auth import tokens
from games.house_rules.api import SCORING
from tests.games.engine.test_showdown import HARD_HANDS
from tests.support.callers import Caller, ok, person, refusal

CLOSER = ["3c", "4c", "5c", "10o", "10c", "10e", "2e"]
OTHER = ["11o", "11c", "11e", "10b", "1o", "1e", "3o"]


def score(body, **options):
    return Caller().post("showdowns/", body, **options)


@pytest.mark.parametrize("case", HARD_HANDS, ids=lambda case: case["why"])
def test_hard_hands_come_out_right_with_no_account_or_database(case):
    response = score(case["body"])
    if "code" in case["expect"]:
        assert refusal(response) == (422, case["expect"]["code"])
        return
    showdown = ok(response)
    found = {key: [player[key] for player in showdown["players"]] for key in ("points", "out")}
    found["winners"] = showdown["winners"]
    assert {key: found[key] for key in case["expect"]} == case["expect"]


def test_cards_and_presets_are_read_as_people_type_them():
    body = {"hands": [[f" {code.upper()} " for code in CLOSER], OTHER], "preset": " As de Oros"}
    showdown = ok(score(b"\xef\xbb\xbf" + json.dumps(body).encode()))
    assert showdown["players"][0]["loose"] == ["2e"]
    assert showdown["players"][1]["loose"] == ["3o", "1e"]


@pytest.mark.parametrize(
    ("body", "field", "named"),
    [
        (
            {"hands": [CLOSER, [*OTHER[:6], "4C"]]},
            "hands",
            "Hand 2: the card 4c (4 of cups) is rep",
        ),
        ({"hands": [CLOSER, [*OTHER[:6], "8e"]]}, "hands", "8e (8 of swords) is not in this deck"),
        ({"hands": [CLOSER, [*OTHER[:6], "j1"]]}, "hands", "j1 (joker) is not in this deck"),
        ({"hands": [CLOSER, [*OTHER[:6], "13x"]]}, "hands", '"13x" is not a card'),
        ({"hands": [CLOSER, [*OTHER[:6], 7]]}, "hands", "7 is not a card"),
        ({"hands": [CLOSER, OTHER[:6]]}, "hands", "Hand 2: a hand has seven cards, not 6"),
        ({"hands": [CLOSER]}, "hands", "not 1"),
        ({"totals": [1]}, "totals", "one total for each hand"),
        ({"totals": []}, "totals", "one total for each hand"),
        ({"preset": "larga"}, "preset", "rioplatense"),
        ({"preset": ["corta"]}, "preset", "is not a preset"),
        ({"rules": {"limt": 70}}, "rules", '"limt" is not a rule'),
        (
            {"rules": {"limit": 19}},
            "rules",
            "limit cannot be 19. It allows: a whole number from 20",
        ),
        ({"rules": {"throw_back": 1}}, "rules", "throw_back cannot be 1. It allows: true, false"),
        ({"rules": "corta"}, "rules", "as an object"),
        ({"wild": "as_de_oros"}, "wild", "inside `rules`"),
    ],
)
def test_a_fault_is_named(body, field, named):
    response = score({"hands": [CLOSER, OTHER], **body})
    assert refusal(response) == (400, "invalid")
    assert named in " ".join(response.json()["errors"][field])


def test_a_whole_number_may_be_written_with_a_point():
    body = {"hands": [CLOSER, OTHER], "totals": [0.0, 66.0], "rules": {"limit": 70.0}}
    assert ok(score(body))["winners"] == [0]
    assert refusal(score(body | {"rules": {"limit": 70.5}})) == (400, "invalid")


def test_a_hand_that_cannot_close_is_told_the_rule_in_its_language():
    response = score({"hands": [OTHER, CLOSER]}, headers={"Accept-Language": "es"})
    assert refusal(response) == (422, "cannot_close")
    assert "1 carta suelta que valga 4 o menos" in response.json()["detail"]


def test_the_scorer_is_rate_limited(settings):
    settings.THROTTLE = True
    for _ in range(SCORING.count - 1):
        SCORING.spend("127.0.0.1")
    ok(score({"hands": [CLOSER, OTHER]}))
    assert refusal(score({"hands": [CLOSER, OTHER]})) == (429, "throttled")


def test_a_token_that_only_reads_may_score(db):
    reader = Caller(tokens.issue(person().user, scopes=["read"]))
    assert ok(reader.post("showdowns/", {"hands": [CLOSER, OTHER]}))["closer"] == 0
