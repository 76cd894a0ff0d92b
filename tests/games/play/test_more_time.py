import pytest

from accounts.notifications.models import Notification
from games.clocks.deadlines import sweep
from games.models import Game
from tests.games.tournaments.helpers import Cup
from tests.support.callers import ok, person, refusal
from tests.support.games import Match

pytestmark = pytest.mark.django_db
NOT_ALLOWED, ENOUGH = (409, "more_time_not_allowed"), (409, "enough_time")


def give(match, giver=None):
    return (giver or match.off_turn).post(f"{match.path}time/")


def test_the_rival_gets_a_turn_more_is_told_and_is_reminded_afresh():
    match = Match()
    match.let_pass(hours=20)
    sweep()
    ok(give(match))
    assert refusal(give(match)) == ENOUGH
    assert match.hours_left == 28
    current = Notification.objects.filter(inbox=match.on_turn.user.pk, outdated=False)
    assert {each.type for each in current} == {"table_full", "your_turn", "more_time"}
    assert current.get(type="your_turn").deadline == match.table.game.deadline

    match.let_pass(hours=23)
    sweep()
    assert match.notices(match.on_turn)[-3:] == ["reminder", "more_time", "reminder"]


def test_a_turn_is_lengthened_three_times_at_most():
    match = Match()
    for _ in range(3):
        ok(give(match))
        match.let_pass(hours=24)
    assert refusal(give(match)) == ENOUGH
    match.play_turn()
    ok(give(match))


def test_only_a_player_who_waits_gives_time():
    match = Match(person(), person(), person())
    assert refusal(give(match, match.on_turn)) == NOT_ALLOWED
    assert refusal(give(match, person())) == (403, "not_a_player")
    leaver = match.off_turn
    match.resign(leaver)
    assert refusal(give(match, leaver)) == NOT_ALLOWED
    match.resign(match.on_turn)
    assert refusal(give(match, leaver)) == (409, "game_not_playing")


def test_not_in_a_rated_game_a_tournament_or_against_bots():
    ana, luis = person(), person()
    cup = Cup(players=[ana, luis], organiser=ana).start()
    in_cup = Match.resume(Game.objects.get(origin_id=cup.id).pk, ana, luis)
    for match in (in_cup, Match(ana, luis, rated=True), Match(ana, bots=["easy"])):
        assert [refusal(give(match, player)) for player in match.players] == [NOT_ALLOWED] * len(
            match.players
        )


def test_in_a_series_every_hand_that_waits_for_the_rival_gets_it():
    match = Match(at_once=6)
    rival = match.on_turn
    before = dict(Game.objects.values_list("pk", "deadline"))
    ok(give(match))
    moved = {game.pk for game in Game.objects.all() if game.deadline != before[game.pk]}
    assert moved == {game["id"] for game in rival.read_all("games/?my_turn=true")}
    assert len(moved) > 1
    assert match.notices(rival).count("more_time") == 1
