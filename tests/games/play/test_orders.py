"""“Play on for me”."""

from dataclasses import replace

import pytest

from tests.support.callers import Caller, ok, person, refusal
from tests.support.games import DRAW, Match
from tests.support.rigging import bar_closing, give, store

pytestmark = pytest.mark.django_db


def order(match, player, **orders):
    return player.put(f"{match.path}orders/", {"hand_number": 1} | orders)


def played_for(match, player):
    return [event for event in match.events(player) if event.get("auto") == "orders"]


def about_to_close(match):
    """The player on turn has drawn, and can close."""
    match.pass_turn()
    match.pass_turn()
    player = match.on_turn
    give(match, ok(match.move(player, DRAW), 201)["turn"], "1c 2c 3c 4c 12o 12e 12b 7b")
    return player


def test_setting_them_is_no_event_and_shows_to_nobody_else(match):
    player, others = match.off_turn, (match.on_turn, Caller())
    before = [(match.view(caller), match.events(caller)) for caller in others]
    view = ok(order(match, player))

    assert view["you"]["orders"] == {"hand_number": 1, "close": True, "keep": [], "turns_left": 10}
    assert [(match.view(caller), match.events(caller)) for caller in others] == before


def test_the_turn_is_played_at_once_and_only_its_owner_is_told_how(match):
    player, other = match.off_turn, match.on_turn
    ok(order(match, player))
    view = match.pass_turn()

    assert view["turn"] == view["you"]["seat"]
    assert [event["type"] for event in played_for(match, player)] == ["drew", "discarded"]
    assert played_for(match, other) == played_for(match, Caller()) == []
    assert "your_turn" not in match.notices(player)
    assert match.notices(other).count("your_turn") == 2


def test_they_last_ten_turns(match):
    bar_closing(match)
    player, other = match.off_turn, match.on_turn
    ok(order(match, player))
    while match.on_turn is other:
        taken = ok(match.move(other, {"type": "draw", "source": "discard"}), 201)["you"]["drawn"]
        match.move(other, {"type": "discard", "card": taken})

    assert len(played_for(match, player)) == 2 * 10
    assert match.view(player)["you"]["orders"] is None
    assert match.notices(player)[-1] == "your_turn"


def test_a_reshuffle_ends_them(match):
    state, player = match.table.state, match.off_turn
    store(match, replace(state, stock=state.stock[:1], discards=state.stock[1:] + state.discards))
    ok(order(match, player))
    match.pass_turn()

    assert match.on_turn is player
    assert match.view(player)["you"]["orders"] is None


def test_they_close_and_end_with_the_hand(match):
    player = about_to_close(match)
    view = ok(order(match, player))

    assert view["last_showdown"]["closer"] == view["you"]["seat"]
    assert (view["hand_number"], view["you"]["orders"]) == (2, None)
    assert refusal(order(match, player)) == (409, "stale_version")


def test_closing_can_be_unticked_and_cards_kept(match):
    view = ok(order(match, about_to_close(match), close=False, keep=[" 7B"]))

    assert view["hand_number"] == 1
    assert view["discard_top"] in ("1c", "4c")


def test_withdrawing_them_or_moving_ends_them():
    match = Match(person(), person(), person())
    first, second = (player for player in match.players if player is not match.on_turn)
    for player in (first, second):
        ok(order(match, player))

    assert ok(first.delete(f"{match.path}orders/"))["you"]["orders"] is None
    assert match.resign(second)["you"]["orders"] is None
    match.pass_turn()
    assert match.on_turn is first


def test_refusals(match):
    forbidding, waiting = Match(allow_orders=False), Match(person(), seats=2)
    player = match.off_turn
    not_mine = match.view(match.on_turn)["you"]["hand"][:1]

    assert refusal(order(forbidding, forbidding.on_turn)) == (409, "orders_not_allowed")
    assert refusal(order(waiting, waiting.players[0])) == (409, "game_not_playing")
    assert refusal(order(match, person())) == (403, "not_a_player")
    assert refusal(order(match, player, keep=["99x"])) == (400, "invalid")
    assert refusal(order(match, player, keep=not_mine)) == (422, "card_not_in_hand")
