"""Deadlines, reminders, timeouts, expiry, and time given back."""

import time
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.notifications.models import Notification
from chinchon_site.core import backlog
from games.clocks import uptime
from games.clocks.deadlines import sweep
from games.models import Game, Heartbeat
from tests.support.callers import ok, person
from tests.support.games import DRAW, Match
from tests.support.rigging import bar_closing

pytestmark = pytest.mark.django_db


def miss_turn(match):
    before = match.view()["version"]
    match.let_pass(days=1, seconds=1)
    sweep()
    return match.events(after=before)


def types(events):
    return [event["type"] for event in events]


def test_one_deadline_covers_the_draw_and_the_discard(match):
    match.let_pass(hours=10)
    player, deadline = match.on_turn, match.view()["deadline"]
    drawn = ok(match.move(player, DRAW), 201)
    match.move(player, DRAW)
    assert drawn["deadline"] == match.view()["deadline"] == deadline

    match.move(player, {"type": "discard", "card": drawn["you"]["drawn"]})
    assert match.hours_left == 24


def test_another_players_resignation_does_not_renew_it():
    match = Match(person(), person(), person())
    match.let_pass(hours=10)
    match.resign(match.off_turn)

    assert match.hours_left == 14


def test_nothing_happens_early_and_a_late_move_stands_until_the_timeout_is_applied(match):
    match.let_pass(hours=23, minutes=59)
    sweep()
    match.let_pass(hours=1)
    match.pass_turn()
    sweep()

    assert "timed_out" not in types(match.events())


def test_autoplay_finishes_the_turn_and_says_so(match):
    late, other = match.on_turn, match.off_turn
    events = miss_turn(match)

    assert types(events) == ["timed_out", "drew", "discarded"]
    assert [event.get("auto") for event in events] == [None, "timeout", "timeout"]
    assert match.on_turn is other
    assert match.hours_left == 24
    assert match.notices(late) == ["table_full", "your_turn", "timeout"]
    assert match.notices(other) == ["table_full", "your_turn"]


def test_after_a_draw_autoplay_only_discards(match):
    match.move(match.on_turn, DRAW)

    assert types(miss_turn(match)) == ["timed_out", "discarded"]


def test_under_forfeit_the_late_player_is_out():
    match = Match(on_timeout="forfeit")
    late, winner = match.on_turn, match.off_turn

    assert types(miss_turn(match)) == ["timed_out", "finished"]
    assert match.view()["winners"] == [match.players.index(winner)]
    assert match.notices(late)[-2:] == ["timeout", "game_over"]


def test_three_timeouts_in_a_row_forfeit_and_a_whole_turn_starts_the_count_again(match):
    bar_closing(match)
    late, forfeits = match.on_turn, []
    for present in (False, False, True, False, False, False):
        if match.on_turn is not late:
            match.pass_turn()
        if present:
            match.pass_turn()
        else:
            match.move(late, DRAW)
            forfeits.append(miss_turn(match)[0]["forfeit"])

    assert forfeits == [False, False, False, False, True]
    assert match.view()["status"] == "finished"


def test_when_every_person_has_missed_two_turns_nobody_wins():
    match = Match(person(), person(), bots=["easy"])
    bar_closing(match)
    for _ in range(3):
        miss_turn(match)
    assert match.view()["status"] == "playing"

    late = match.on_turn
    assert types(miss_turn(match)) == ["timed_out", "cancelled"]
    assert late.read_all("notifications/")[-2]["details"]["result"] == "cancelled"
    assert (match.view()["winners"], match.view()["deadline"]) == ([], None)
    assert all(match.notices(player)[-1] == "game_over" for player in match.players)


def test_one_reminder_comes_when_a_quarter_of_the_turn_is_left(match):
    player = match.on_turn
    match.let_pass(hours=17, minutes=59)
    sweep()
    assert "reminder" not in match.notices(player)

    match.let_pass(minutes=2)
    sweep()
    match.move(player, DRAW)
    sweep()
    assert match.notices(player).count("reminder") == 1


def test_a_person_left_alone_with_bots_has_no_deadline_and_ninety_days():
    match = Match(person(), person(), bots=["easy"])
    bar_closing(match)
    assert match.resign(match.players[1])["deadline"] is None

    match.let_pass(days=89)
    sweep()
    match.pass_turn()
    match.let_pass(days=89)
    sweep()
    assert match.view()["status"] == "playing"
    match.let_pass(days=2)
    sweep()
    assert match.view()["status"] == "cancelled"


@pytest.mark.parametrize(("turn_seconds", "hours"), [(60, 1), (86_400, 7 * 24)])
def test_an_open_table_expires(turn_seconds, hours):
    match = Match(person(), seats=2, turn_seconds=turn_seconds)
    match.let_pass(hours=hours, minutes=-1)
    sweep()
    assert match.view()["status"] == "open"

    match.let_pass(minutes=2)
    sweep()
    assert match.view()["status"] == "cancelled"
    assert match.notices(match.players[0]) == ["table_expired"]


def test_a_game_that_fails_is_postponed_and_holds_up_no_other(match, caplog):
    broken = Match()
    broken.let_pass(days=3)
    Game.objects.filter(pk=broken.id).update(snapshot={"format": 0}, remind_at=None)

    assert "timed_out" in types(miss_turn(match))
    assert Game.objects.get(pk=broken.id).deadline > timezone.now()
    assert broken.id in caplog.text


def test_time_during_which_the_server_was_down_is_given_back(match):
    uptime.beat(starting=True)
    match.let_pass(hours=10 + 48)
    Heartbeat.objects.update(at=F("at") - timedelta(hours=48))

    sweep()  # A worker may be up before any web process is.
    uptime.beat(starting=True)
    uptime.beat(starting=True)
    sweep()

    assert match.hours_left == 14
    assert match.notices(match.on_turn) == ["table_full", "your_turn"]
    assert Notification.objects.get(type="your_turn").deadline == match.table.game.deadline


def test_a_deadline_just_after_the_last_heartbeat_waits_for_the_next(match):
    Heartbeat.objects.create(pk=1, at=timezone.now() - timedelta(seconds=0.2))
    Game.objects.update(deadline=timezone.now() - timedelta(seconds=0.1))
    sweep()
    assert "timed_out" not in types(match.events())

    uptime.beat(starting=False)
    sweep()
    assert "timed_out" in types(match.events())


def test_a_turn_that_began_while_the_server_was_down_gets_no_more_than_one_turns_time(match):
    Heartbeat.objects.create(pk=1, at=timezone.now() - timedelta(hours=48))
    match.let_pass(hours=2)
    uptime.beat(starting=True)

    assert match.hours_left == 24


def test_time_in_which_moves_were_stuck_is_given_back(match, monkeypatch):
    stuck_since = time.time() - 3600
    with monkeypatch.context() as stuck:
        stuck.setattr(backlog, "caught_up_to", lambda: stuck_since)
        Heartbeat.objects.create(pk=1, at=timezone.now() - timedelta(hours=1))
        match.let_pass(hours=24.5)
        uptime.beat(starting=False)
        sweep()
    uptime.beat(starting=False)
    sweep()
    assert match.hours_left == 0.5


def test_a_timeout_waits_for_the_slowest_web_process_unless_that_has_died(match, monkeypatch):
    with monkeypatch.context() as other:
        other.setattr(uptime, "PROCESS", "other")
        other.setattr(backlog, "caught_up_to", lambda: time.time() - 2)
        uptime.beat(starting=True)
    match.let_pass(days=1)
    uptime.beat(starting=False)
    uptime.beat_for_deliveries()
    sweep()
    assert "timed_out" not in types(match.events())

    Heartbeat.objects.update(processes={"other": [time.time() - 6, time.time() - 8]})
    uptime.beat(starting=False)
    sweep()
    assert "timed_out" in types(match.events())


@pytest.mark.parametrize("hours_without_the_web_too", [0, 20])
def test_time_in_which_nobody_could_be_told_is_given_back_once_in_slow_games(
    hours_without_the_web_too,
):
    slow, live, now = Match(), Match(turn_seconds=60), timezone.now()
    down_since = now - timedelta(hours=hours_without_the_web_too)
    Heartbeat.objects.create(pk=1, at=down_since, told_at=now - timedelta(hours=30))
    slow.let_pass(hours=40)
    live.let_pass(hours=40)
    uptime.beat(starting=True)
    sweep()
    assert ["timed_out" in types(match.events()) for match in (slow, live)] == [False, True]

    uptime.beat_for_deliveries()
    uptime.beat_for_deliveries()
    sweep()
    assert slow.hours_left == 14
