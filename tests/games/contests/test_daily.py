"""The daily deals: their day, guests, the streak and the reminder."""

from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.services import closing, guests
from chinchon_site.operations.variables import time_zone
from games.contests import habits, jobs, opening
from games.contests.models import NO_MARGIN, Contest, Entry, Reminder
from games.models import Game
from tests.accounts.notifications.support import together
from tests.support.accounts import exported
from tests.support.callers import Caller, ok, person, refusal
from tests.support.contests import Duel

RESIGN = {"type": "resign"}

pytestmark = pytest.mark.django_db


def todays(hands=1):
    daily = Duel.of(ok(Caller().get("contests/daily/")))
    Contest.objects.update(rule_values=daily.described["rules"] | {"hands": hands})
    return daily


@pytest.mark.parametrize(
    ("zone", "now", "day", "closes_at"),
    [
        ("Europe/Madrid", "2027-01-01T22:59", "2027-01-01", "2027-01-01T23:00"),
        ("Europe/Madrid", "2027-01-01T23:00", "2027-01-02", "2027-01-02T23:00"),
        ("Europe/Madrid", "2027-03-27T23:30", "2027-03-28", "2027-03-28T22:00"),
        ("America/Montevideo", "2027-01-02T02:00", "2027-01-01", "2027-01-02T03:00"),
        # That night the clocks skip midnight.
        ("America/Santiago", "2026-09-05T12:00", "2026-09-05", "2026-09-06T04:00"),
    ],
)
def test_the_day_changes_at_the_operators_midnight(
    settings, monkeypatch, zone, now, day, closes_at
):
    settings.DAILY_TIME_ZONE = zone
    monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(now).replace(tzinfo=UTC))
    daily = ok(Caller().get("contests/daily/"))
    assert (daily["id"], daily["closes_at"]) == (f"daily-{day}", f"{closes_at}:00.000Z")
    assert (daily["invite"], daily["rules"]["hands"]) == (None, 5)
    assert ok(Caller().get(f"contests/daily-{day}/")) == daily


@pytest.mark.parametrize("zone", ["Madrid", "Europe", "../etc"])
def test_a_wrong_time_zone_stops_the_site_and_says_so(monkeypatch, zone):
    monkeypatch.setenv("ZONE", zone)
    with pytest.raises(SystemExit, match="ZONE must be a time zone"):
        time_zone("ZONE", "UTC")


def test_only_today_comes_about_by_asking_and_past_days_are_listed():
    today = opening.today()
    for day in (today + timedelta(days=1), today - timedelta(days=1), "2027-13-45"):
        assert refusal(Caller().get(f"contests/daily-{day}/")) == (404, "not_found")
    past = opening.daily(today - timedelta(days=1))
    daily = todays()
    jobs.sweep_contests.run()
    days = Caller().read_all("daily-deals/")
    assert [(row["id"], row["status"]) for row in days] == [(daily.id, "open"), (past.id, "closed")]
    assert days[0]["seed_hash"] != days[1]["seed_hash"]
    assert refusal(person().post(f"contests/{past.id}/play/")) == (409, "contest_closed")


@pytest.mark.django_db(transaction=True)
def test_a_race_makes_one_contest_one_game_each_and_counts_every_result():
    players = [person() for _ in range(4)]
    taps = [lambda each=each: each.post("contests/daily/play/") for each in players * 2]
    answers = together(*taps)
    assert sorted(answer.status_code for answer in answers) == [200] * 4 + [201] * 4
    assert (Contest.objects.count(), Game.objects.count()) == (1, 4)
    resignations = [
        partial(each.post, f"games/{answer.json()['id']}/moves/", RESIGN)
        for each, answer in zip(players, answers, strict=False)
    ]
    together(*resignations)
    assert ok(players[0].get("contests/daily/result/"))["entrants"] == 4


@pytest.mark.usefixtures("any_order_of_receivers")
def test_signing_in_keeps_a_guests_result():
    guest, ana, daily = person(is_guest=True), person(), todays()
    match, duel = daily.play(guest), Duel(guest)
    ok(guest.put("me/daily-deals/", {"reminder_hour": 9}))
    guests.adopt(guest.user, ana.user)
    assert [(row["username"], row["game"]) for row in daily.standings(ana)] == [
        (ana.username, match.id)
    ]
    assert ok(ana.get("me/daily-deals/")) == {"streak": 1, "reminder_hour": 9}
    assert ok(ana.get(duel.path))["opener"] == ana.username


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("how", ["play", "enter"])
def test_an_account_with_its_own_entry_keeps_that_and_gets_no_second_game(how):
    guest, ana, daily = person(is_guest=True), person(), todays()
    theirs, own = getattr(daily, how)(guest), daily.enter(ana)
    guests.adopt(guest.user, ana.user)
    assert daily.standings(ana) == []
    assert refusal(ana.get(theirs.path)) == (404, "not_found")
    assert theirs.table.game.is_over
    own.resign(ana)
    result = ok(ana.get("contests/daily/result/"))
    assert (result["game"], result["entrants"], result["field"]) == (own.id, 1, None)


def test_a_deleted_accounts_result_stays_without_its_name_and_the_export_had_it():
    ana, daily = person(), todays()
    match = daily.play(ana)
    ok(ana.put("me/daily-deals/", {"reminder_hour": 9}))
    [before], data = daily.standings(Caller()), exported(ana)
    entry = {"contest": daily.id, "game": match.id, "margin": before["margin"]}
    assert (data["contest_entries"], data["daily_reminder_hour"]) == ([entry], 9)
    closing.close_account(ana.user)
    anonymous = {"username": f"closed:{ana.user.pk}", "name": None}
    assert daily.standings(Caller()) == [before | anonymous]
    assert not Reminder.objects.exists()


@pytest.mark.parametrize(
    ("days", "streak"),
    [("", 0), ("+", 1), (".++", 2), ("-++", 2), ("+++++.+", 5), ("+-+", 1), ("..+", 0)],
)
def test_a_streak_counts_days_played_out_back_from_today(monkeypatch, days, streak):
    """Today comes first: + is played out, - resigned, and . not entered."""
    monkeypatch.setattr(habits, "DAYS_READ_AT_ONCE", 2)
    ana = person()
    game = Duel(ana).enter(ana).id
    for back, mark in enumerate(days):
        if mark != ".":
            contest = opening.daily(opening.today() - timedelta(days=back))
            score = -7 if mark == "+" else NO_MARGIN
            Entry.objects.create(contest=contest, user=ana.user, game_id=game, score=score)
    assert ok(ana.get("me/daily-deals/"))["streak"] == streak


def test_the_reminder_comes_at_my_hour_unless_i_have_played():
    ana, luis, eva = person(time_zone="Asia/Tokyo"), person(), person()
    for caller in (ana, luis, eva):
        ok(caller.put("me/daily-deals/", {"reminder_hour": 19}))
    ok(eva.put("me/daily-deals/", {"reminder_hour": None}))
    assert refusal(eva.put("me/daily-deals/", {"reminder_hour": 24})) == (400, "invalid")
    todays().resign(luis)
    Reminder.objects.update(due_at=timezone.now())
    for _ in range(2):
        jobs.tell_of_contests.run()
    kinds = [[row["type"] for row in one.read_all("notifications/")] for one in (ana, luis, eva)]
    assert [each.count("daily_deals") for each in kinds] == [1, 0, 0]
    due = Reminder.objects.get(user=ana.user).due_at
    assert (due.hour, timedelta() < due - timezone.now() <= timedelta(days=1)) == (10, True)
    ok(ana.post("contests/daily/play/"), 201)
    assert "" not in ok(ana.get("notifications/unread/"))["games"]
