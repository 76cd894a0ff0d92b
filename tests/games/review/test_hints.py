import pytest

from games.bots.hard import hard_move
from games.engine.moves import move_from_dict
from games.play.bot_turns import known_to
from games.review import hints
from tests.support.callers import Caller, ok, person, refusal, sign_up
from tests.support.games import Match
from tests.support.server import at_once


def test_the_hint_is_the_hard_bots_move_and_can_be_played(db):
    match = Match(person(), bots=["easy", "easy"], preset="rioplatense")
    me = match.players[0]
    for _ in range(2):
        hint = ok(me.get(f"{match.path}hint/"))
        assert move_from_dict(hint["move"]) == hard_move(*known_to(match.table, 0))
        assert hint["reason"]["text"].endswith(".")
        ok(match.move(me, hint["move"] | {"version": hint["version"]}), 201)


@pytest.mark.parametrize("terms", [{}, {"rated": True}, {"bots": ["easy"]}])
def test_there_is_no_hint_against_a_person(db, terms):
    match = Match(person(), person(), **terms)
    assert refusal(match.on_turn.get(f"{match.path}hint/")) == (409, "hints_not_allowed")


def test_a_hint_is_for_the_player_on_turn(db):
    match = Match(person(), bots=["hard"])
    me, path = match.players[0], f"{match.path}hint/"
    if match.view()["turn"] == 0:
        match.pass_turn()
    assert refusal(Caller().get(path)) == (401, "not_authenticated")
    assert refusal(person().get(path)) == (403, "not_a_player")
    assert refusal(me.get(path)) == (409, "not_your_turn")
    match.resign(me)
    assert refusal(me.get(path)) == (409, "game_not_playing")


def test_one_player_cannot_take_all_the_room_for_hints(db):
    greedy, other = (Match(person(), bots=["easy"]) for _ in range(2))
    with hints._room_for(greedy.players[0].user):
        assert refusal(greedy.players[0].get(f"{greedy.path}hint/")) == (429, "throttled")
        ok(other.players[0].get(f"{other.path}hint/"))
    ok(greedy.players[0].get(f"{greedy.path}hint/"))


def test_a_crowd_asking_at_once_gets_a_hint_or_is_told_to_wait(server):
    matches = [Match(sign_up(server), bots=["easy"]) for _ in range(6)]
    answers = at_once(lambda match: match.players[0].get(f"{match.path}hint/"), matches)
    assert 200 in {answer.status_code for answer in answers} <= {200, 429}
    for match in matches:
        ok(match.players[0].get(f"{match.path}hint/"))
