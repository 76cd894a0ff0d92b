"""What a pad makes of the hands written on it."""

import random

import pytest

from games.engine.standings import Standings
from tests.games.engine.helpers import random_rules
from tests.games.scorepad.helpers import CLOSER, SECOND, THIRD, Keeper, statuses, totals
from tests.support.callers import ok, refusal

pytestmark = pytest.mark.django_db


def test_a_game_from_the_first_deal_to_the_winner():
    keeper = Keeper(first_dealer=2)
    pad = keeper.write([-10, 60, 100])
    assert (totals(pad), pad["dealer"], pad["starter"]) == ([-10, 60, 100], 0, 1)
    pad = keeper.write([3, 41, 0])
    assert [player["out"] for player in pad["players"]] == [False, True, False]
    assert (pad["dealer"], pad["starter"]) == (2, 0)
    assert "Luis is out" in keeper.send(points=[1, 1, 1]).json()["errors"]["points"][0]
    pad = keeper.write([0, None, 1])
    assert (pad["status"], pad["winners"], pad["dealer"]) == ("finished", [0], None)
    assert [player["place"] for player in pad["players"]] == [1, 3, 2]
    assert refusal(keeper.send(points=[1, None, None])) == (409, "game_not_playing")


def test_a_reentry_takes_the_highest_total_still_in():
    pad = Keeper(preset="rioplatense").write([5, 101, 40])
    assert totals(pad) == [5, 40, 40]
    assert [score["reentered"] for score in pad["hands"][0]["scores"]] == [False, True, False]


def test_seeded_games_agree_with_the_engine():
    for seed in range(12):
        rng = random.Random(seed)
        rules, seats = random_rules(rng, limit=rng.randint(20, 90)), rng.randint(2, 4)
        keeper = Keeper(list("abcd"[:seats]), rules=rules.to_dict())
        standings = Standings.new(seats)
        while not standings.result:
            points = {seat: rng.randint(-10, 50) for seat in standings.seats_in}
            pad = keeper.write([points.get(seat) for seat in range(seats)])
            standings = standings.score_hand(rules, points)
            if not standings.result:
                standings = standings.next_hand()
                assert pad["dealer"] == standings.dealer
            assert totals(pad) == list(standings.totals)
        assert pad["winners"] == list(standings.result.winners)


def test_the_rules_say_what_a_chinchon_does():
    winning = Keeper()
    winning.write([0, 90, 0])
    pad = ok(winning.send(closer=1, chinchon=True), 201)
    assert (pad["winners"], totals(pad)) == ([1], [0, 90, 0])
    scoring = Keeper(rules={"chinchon": -50, "wild": "jokers"})
    assert "Ana, Eva" in scoring.send(closer=1, chinchon=True).json()["detail"]
    pad = ok(scoring.send(closer=1, chinchon=True, points=[7, None, 9]), 201)
    assert (pad["winners"], totals(pad)) == ([], [7, -50, 9])
    assert pad["closing_scores"] == {"clean_close": -10, "chinchon": -50, "wild_chinchon": -25}


def test_cards_are_scored_from_the_closer_on_and_a_preview_writes_nothing():
    keeper = Keeper(rules={"lay_offs": "in_order"})
    keeper.write([95, 0, 0])
    body = {"cards": [THIRD, CLOSER, SECOND], "closer": 1}
    preview = ok(keeper.caller.post(f"{keeper.path}previews/", body))
    assert len(keeper.read()["hands"]) == 1
    shown = [(one["seat"], one["total"], one["out"]) for one in preview["showdown"]["players"]]
    assert shown == [(1, 1, False), (2, 21, False), (0, 107, True)]
    assert ok(keeper.send(**body), 201)["hands"][1]["showdown"] == preview["showdown"]
    corrected = keeper.correct(1, points=[5, 0, 0])["hands"][1]["showdown"]["players"][2]
    assert (corrected["total"], corrected["out"]) == (17, False)


def test_cards_skip_a_player_who_is_out_and_can_win_by_chinchon():
    keeper = Keeper()
    keeper.write([0, 101, 0])
    run = ["1c", "2c", "3c", "4c", "5c", "6c", "7c"]
    pad = ok(keeper.send(cards=[CLOSER, None, run], closer=2), 201)
    assert (pad["winners"], totals(pad)) == ([2], [0, 101, 0])


def test_the_game_goes_on_without_a_player_who_leaves_until_one_is_left():
    keeper = Keeper()
    pad = ok(keeper.send(cards=[CLOSER, None, SECOND], closer=0, left=[1]), 201)
    assert (totals(pad), pad["players"][1]["out"], pad["dealer"]) == ([1, 0, 21], True, 2)
    pad = ok(keeper.send(left=[0]), 201)
    assert [player["place"] for player in pad["players"]] == [2, 3, 1]
    pad = keeper.correct(1, points=[1, 2, 3])
    assert (statuses(pad), totals(pad)) == (["counted", "incomplete"], [1, 2, 3])


def test_a_correction_that_ends_the_game_sooner_keeps_the_later_hands():
    keeper = Keeper(["Ana", "Luis"])
    keeper.write([1, 20], [2, 30], [3, 40])
    pad = keeper.correct(1, points=[1, 120])
    assert statuses(pad) == ["counted", "after_the_end", "after_the_end"]
    assert (pad["winners"], pad["hands"][2]["scores"][1]["points"]) == ([0], 40)
    keeper.correct(3, points=[3, 41])
    assert totals(keeper.correct(1, points=[1, 12])) == [6, 83]


def test_a_correction_that_puts_a_player_out_sooner_keeps_their_points():
    keeper = Keeper()
    keeper.write([1, 20, 1], [2, 30, 2])
    assert totals(keeper.correct(1, points=[1, 120, 1])) == [3, 120, 3]
    assert totals(keeper.correct(1, points=[1, 20, 1])) == [3, 50, 3]


def test_a_correction_that_brings_a_player_back_asks_for_their_points():
    keeper = Keeper()
    keeper.write([1, 120, 1], [2, None, 2], [3, None, 3])
    pad = keeper.correct(1, points=[1, 12, 1])
    assert (pad["status"], statuses(pad)) == ("incomplete", ["counted", "incomplete", "waiting"])
    assert refusal(keeper.send(points=[1, 1, 1])) == (409, "hand_incomplete")
    keeper.correct(2, points=[2, 5, 2])
    pad = keeper.correct(3, points=[3, 5, 3])
    assert (pad["status"], totals(pad)) == ("playing", [6, 22, 6])


def test_a_removed_hand_goes_once_and_can_be_put_back():
    keeper = Keeper()
    keeper.write([1, 1, 1], [20, 20, 20], [3, 3, 3])
    second = keeper.hand_path(2)
    for _ in range(2):
        assert totals(ok(keeper.caller.delete(second))) == [4, 4, 4]
    pad = ok(keeper.caller.post(f"{second}restore/"))
    assert [hand["scores"][0]["total"] for hand in pad["hands"]] == [1, 21, 24]


def test_new_rules_count_the_same_hands_again():
    keeper = Keeper(["Ana", "Luis"])
    assert keeper.write([1, 120])["status"] == "finished"
    pad = ok(keeper.caller.put(keeper.path, {"names": ["Ana", "Luisa"], "rules": {"limit": 150}}))
    assert (pad["status"], pad["players"][1]["name"], totals(pad)) == ("playing", "Luisa", [1, 120])
    assert refusal(keeper.caller.put(keeper.path, {"names": list("abc")})) == (400, "invalid")


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({}, "points: Give the points"),
        ({"points": [1, 2]}, "each of the 3 players"),
        ({"points": [1, None, 2]}, "Nothing is written for Luis"),
        ({"points": [1, 2, 2000]}, "250"),
        ({"points": [1, 2, 3], "closer": 3}, "closer: "),
        ({"left": [0, 1, 2]}, "someone must stay"),
        ({"left": [7]}, "Only players"),
        ({"points": [1, 2, 3], "left": [1]}, "Luis is out"),
        ({"chinchon": True}, "closer: "),
        ({"cards": [CLOSER, SECOND, THIRD]}, "closer: "),
        ({"cards": [CLOSER, SECOND, THIRD], "closer": 0, "points": [1, 2, 3]}, "leave out"),
        ({"cards": [CLOSER, SECOND, None], "closer": 0}, "Eva: a hand has seven cards, not 0"),
        ({"cards": [CLOSER, SECOND, SECOND], "closer": 0}, "Eva: the card 2o"),
        ({"cards": [CLOSER, SECOND, THIRD], "closer": 1}, "Luis: these cards cannot close"),
    ],
)
def test_a_bad_hand_is_explained_and_not_written(body, named):
    keeper = Keeper()
    response = keeper.send(**body)
    assert response.status_code in (400, 422)
    assert named in response.json()["detail"]
    assert (keeper.read()["hands"], keeper.read()["version"]) == ([], 1)
