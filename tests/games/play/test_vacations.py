from datetime import UTC, datetime, timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.clocks.deadlines import sweep
from games.models import Seat, Vacation
from games.play import vacations
from tests.support.callers import ok, person, refusal
from tests.support.games import Match

pytestmark = pytest.mark.django_db

ROUTE = "me/vacation/"


def let_pass(match, **duration):
    span = timedelta(**duration)
    match.let_pass(**duration)
    Seat.objects.update(away_until=F("away_until") - span)
    Vacation.objects.update(starts_at=F("starts_at") - span, ends_at=F("ends_at") - span)
    sweep()


def test_a_vacation_stops_the_clock_in_plain_sight_and_keeps_the_time_left(match):
    away, other = match.on_turn, match.off_turn
    listed = away.read_all("notifications/")
    let_pass(match, hours=10)
    until = ok(away.put(ROUTE, {"days": 5}))["until"]
    view = match.view(other)
    assert view["deadline"] is None
    assert view["players"][view["turn"]]["vacation_until"] == until

    let_pass(match, days=3)
    assert ok(away.delete(ROUTE))["until"] is None
    assert match.hours_left == 14
    assert match.notices(away) == ["table_full", "your_turn"]
    assert away.read_all("notifications/") == listed
    assert away.user.inbox.notifications.get(type="your_turn").deadline == match.table.game.deadline


def test_the_clock_runs_again_by_itself_when_the_days_are_over(match):
    away = match.on_turn
    ok(away.put(ROUTE, {"days": 2}))
    let_pass(match, days=2, hours=19)

    assert match.hours_left == 5
    assert match.notices(away)[-1] == "reminder"
    assert match.view()["players"][match.view()["turn"]]["vacation_until"] is None


def test_stopping_and_starting_gains_no_time(match):
    player = match.on_turn
    for _ in range(4):
        let_pass(match, hours=5)
        for call in (player.put, player.put, player.delete, player.delete):
            ok(call(ROUTE))

    assert match.hours_left == 4


def test_a_turn_or_a_game_that_begins_during_a_vacation_waits_too():
    away = person()
    ok(away.put(ROUTE))
    match = Match(away, person())
    if match.on_turn is away:
        match.pass_turn()
    assert match.hours_left == 24

    match.pass_turn()
    let_pass(match, days=4)
    ok(away.delete(ROUTE))
    assert match.hours_left == 24


def test_turns_of_less_than_a_day_do_not_stop():
    match = Match(turn_seconds=12 * 3600)
    ok(match.on_turn.put(ROUTE))

    assert match.hours_left == 12
    assert [player["vacation_until"] for player in match.view()["players"]] == [None, None]


def test_each_calendar_year_has_thirty_days():
    ana = person()
    Vacation.objects.create(
        user=ana.user,
        starts_at=datetime(2020, 12, 22, tzinfo=UTC),
        ends_at=datetime(2021, 1, 8, tzinfo=UTC),
    )

    def days_left(*day):
        return vacations.time_left(ana.user, datetime(*day, tzinfo=UTC)).days

    assert [days_left(2020, 12, 31), days_left(2021, 6, 1), days_left(2022, 1, 1)] == [21, 23, 30]


def test_no_more_is_taken_than_is_left(monkeypatch):
    ana, now = person(), datetime(2031, 6, 1, tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: now)
    Vacation.objects.create(user=ana.user, starts_at=now - timedelta(days=28), ends_at=now)

    assert ok(ana.put(ROUTE, {"days": 10}))["until"] == "2031-06-03T00:00:00.000Z"
    now += timedelta(days=3)
    assert refusal(ana.put(ROUTE)) == (409, "no_vacation_left")
