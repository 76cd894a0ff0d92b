"""Moves through the API: what is accepted, how it is refused, and repeats."""

import json

import pytest
from django.utils import timezone

from accounts.models import UsedKey
from accounts.services.jobs import forget_idempotency_keys
from tests.support.callers import Caller, ok, person, refusal
from tests.support.games import DRAW, Match
from tests.support.rigging import give

CLOSING_HAND = "1c 2c 3c 4c 5c 12o 12e 12b"


def key(text):
    return {"headers": {"Idempotency-Key": text}}


def holding(match, cards):
    """Has the player on turn draw and then hold these eight cards."""
    player = match.on_turn
    give(match, ok(match.move(player, DRAW), 201)["turn"], cards)
    return player


def test_each_listed_close_has_its_points_and_can_be_posted_as_it_is(match):
    match.pass_turn()
    match.pass_turn()
    player = holding(match, CLOSING_HAND)
    closes = [move for move in match.view(player)["legal_moves"] if move["type"] == "close"]

    assert {move["card"]: move["points"] for move in closes} == {"1c": -10, "5c": -10, "2c": 1}
    view = ok(match.move(player, closes[0]), 201)
    assert view["last_showdown"]["players"][0]["points"] == -10
    assert view["hand_number"] == 2


def test_a_spectator_has_no_hand_and_no_moves(match):
    view = match.view(Caller())

    assert view["you"] is None
    assert "legal_moves" not in view


def test_refusals_come_in_the_documented_order_and_change_nothing(match):
    player, other = holding(match, CLOSING_HAND), match.off_turn
    before = match.view(player)
    stale = {"version": before["version"] - 1}
    attempts = [
        (Caller(), {}, 401, "not_authenticated"),
        (Caller("chn_wrong"), DRAW, 401, "not_authenticated"),
        (person(), {}, 403, "not_a_player"),
        (other, {"type": "discard", "card": "13z"} | stale, 400, "invalid"),
        (other, {"type": "discard"}, 400, "invalid"),
        (other, {"type": "draw"}, 400, "invalid"),
        (other, {"type": "draw", "source": ["stock"]}, 400, "invalid"),
        (other, DRAW | stale, 409, "stale_version"),
        (other, DRAW | {"version": 10**30}, 409, "stale_version"),
        (other, DRAW, 409, "not_your_turn"),
        (player, DRAW, 409, "wrong_phase"),
        (player, {"type": "close", "card": "7o"}, 422, "card_not_in_hand"),
        (player, {"type": "close", "card": "12o"}, 422, "too_early_to_close"),
    ]
    for caller, move, status, code in attempts:
        assert refusal(match.move(caller, move)) == (status, code)
    assert match.view(player) == before


def test_a_hand_that_cannot_close_and_a_card_that_cannot_go_back_are_refused(db):
    match = Match(rules={"close_in_first_round": True, "throw_back": False})
    player = holding(match, CLOSING_HAND)
    assert refusal(match.move(player, {"type": "close", "card": "12o"})) == (422, "cannot_close")

    match.move(player, {"type": "discard", "card": "12o"})
    other = match.on_turn
    match.move(other, {"type": "draw", "source": "discard"})
    refused = match.move(other, {"type": "discard", "card": "12o"})
    assert refusal(refused) == (422, "cannot_throw_back")


def test_refusals_speak_the_callers_language(match):
    refused = match.move(match.off_turn, DRAW, headers={"Accept-Language": "es-AR,es;q=0.9"})

    assert refused.json()["detail"] == "No es tu turno."


def test_a_card_is_understood_in_any_case_with_spaces_and_after_a_bom(match):
    player = holding(match, CLOSING_HAND)
    body = json.dumps({"type": "discard", "card": " 12B "}).encode("utf-8-sig")

    assert ok(match.move(player, body), 201)["discard_top"] == "12b"


def test_resigning_ignores_the_turn_and_the_version(match):
    leaver = match.off_turn
    view = ok(match.move(leaver, {"type": "resign", "version": 0}), 201)

    assert (view["status"], view["winners"]) == ("finished", [1 - view["you"]["seat"]])
    assert refusal(match.move(leaver, DRAW | {"version": 0})) == (409, "game_not_playing")


def test_a_repeat_gets_the_current_view_even_once_the_game_is_over(match):
    player, other = match.on_turn, match.off_turn
    move = DRAW | {"version": match.view()["version"]}
    first = ok(match.move(player, move, **key("k")), 201)

    assert ok(match.move(player, dict(reversed(move.items())), **key("k")), 201) == first
    ok(match.move(other, {"type": "resign"}, **key("k")), 201)
    assert ok(match.move(player, move, **key("k")), 201)["status"] == "finished"
    assert [event["type"] for event in match.events()].count("drew") == 1


def test_a_key_is_bound_to_its_body_and_its_game(match):
    player = match.on_turn
    ok(match.move(player, DRAW, **key("k")), 201)
    elsewhere = Match(player, bots=["easy"])

    mismatch = (422, "idempotency_mismatch")
    assert refusal(match.move(player, {"type": "resign"}, **key("k"))) == mismatch
    assert refusal(elsewhere.move(player, DRAW, **key("k"))) == mismatch


def test_a_refusal_uses_up_no_key(match):
    player = match.on_turn
    assert match.move(player, {"type": "discard", "card": "1o"}, **key("k")).status_code == 409

    assert ok(match.move(player, DRAW, **key("k")), 201)["phase"] == "discard"


@pytest.mark.parametrize("swept", [False, True])
def test_a_repeated_new_game_is_one_game_for_a_day(db, swept):
    ana = person()

    def open_table():
        return ok(ana.post("games/", {"seats": 2}, **key("k")), 201)["id"]

    first = open_table()
    forget_idempotency_keys.run()
    assert open_table() == first
    UsedKey.objects.update(expires=int(timezone.now().timestamp()))
    if swept:
        forget_idempotency_keys.run()
    assert open_table() == open_table() != first


def test_a_repeat_does_not_show_a_private_game_that_began_without_its_opener(db):
    ana, body = person(), {"seats": 3, "private": True}
    opened = ok(ana.post("games/", body, **key("k")), 201)
    path = f"games/{opened['id']}/"
    ok(person().post(f"{path}join/", {"invite": opened["invite"]}))
    ok(ana.post(f"{path}leave/"))
    for _ in range(2):
        ok(person().post(f"{path}join/", {"invite": opened["invite"]}))

    assert refusal(ana.post("games/", body, **key("k"))) == (404, "not_found")


def test_the_last_look_only_moves_forward_and_is_each_players_own(match):
    ana, luis = match.players
    for version in (99, 1):
        ok(ana.put(f"{match.path}seen/", {"version": version}), 204)

    assert match.view(ana)["you"]["seen"] == match.view()["version"]
    assert match.view(luis)["you"]["seen"] == 0


@pytest.mark.parametrize("after", ["-1", "x", "1.5", "²"])
def test_a_bad_after_is_refused(match, after):
    assert refusal(Caller().get(f"{match.path}events/?after={after}")) == (400, "invalid")


def test_events_follow_after(match):
    assert [event["type"] for event in match.events(after=1)] == ["dealt"]
    assert match.events(after="9" * 5000) == []
