"""Bots that think play several moves at a time, and still as if they were asked for each."""

import pytest

from games.arena.match import play_game
from games.bots.levels import choose_move
from games.engine.moves import move_to_dict
from games.play import bot_moves, bot_turns
from games.play.jobs import play_bots
from tests.games.play.test_shares import waiting_for_bots
from tests.support.callers import ok, person
from tests.support.games import Match

pytestmark = pytest.mark.django_db


def think_here(monkeypatch, meanwhile=lambda: None):
    def think(function, *arguments):
        meanwhile()
        return function(*arguments)

    monkeypatch.setattr(bot_turns, "think", think)


def test_bots_see_and_choose_what_they_would_in_the_arena(monkeypatch):
    given, levels = [], ["hard", "expert", "easy", "medium"]

    def note_and_choose(level, view, events):
        given.append((view, tuple(events)))
        return choose_move(level, view, events)

    think_here(monkeypatch)
    monkeypatch.setattr(bot_moves, "choose_move", note_and_choose)
    match = Match(person(), bots=levels, rules={"hands": 3, "limit": 500, "chinchon": -25})
    expected = list(play_game(["medium", *levels], match.table.rules, match.table.seed))
    for played in expected:
        if played.view.seat == 0:
            play_bots.run()
            ok(match.move(match.players[0], move_to_dict(played.move)), 201)
    play_bots.run()
    assert match.table.state == expected[-1].after
    assert given == [(each.view, each.events) for each in expected if each.view.seat in (1, 2, 4)]


def saves_of(*matches):
    """Lets the bots play, and gives how many turns each save held, for each game."""
    before = [match.table.game.version for match in matches]
    play_bots.run()
    for match, version in zip(matches, before, strict=True):
        turns = match.table.game.events.filter(number__gt=version, type="drew")
        times = list(turns.values_list("at", flat=True))
        yield [times.count(time) for time in sorted(set(times))]


def test_a_round_is_saved_at_once_unless_its_caller_has_more_games_and_others_wait():
    busy = person()
    matches = [waiting_for_bots(player, bots=3) for player in (busy, busy, person())]
    play_bots.run()
    for match in matches:
        match.pass_turn()
    first, _, other = saves_of(*matches)
    assert (first, other) == ([1, 2], [3])


def test_moves_thought_for_a_position_that_has_changed_are_dropped(monkeypatch):
    match = waiting_for_bots(person())
    think_here(monkeypatch, meanwhile=lambda: match.resign(match.players[0]))
    play_bots.run()
    assert [event["type"] for event in match.events()[-2:]] == ["resigned", "finished"]


def test_a_second_worker_leaves_a_game_to_the_one_that_is_thinking(monkeypatch):
    match, thoughts = waiting_for_bots(person()), []

    def second_worker():
        thoughts.append(match.id)
        bot_turns.play_bot_turns(match.id, True)

    think_here(monkeypatch, meanwhile=second_worker)
    play_bots.run()
    assert (thoughts, match.view()["turn"]) == ([match.id], 0)
