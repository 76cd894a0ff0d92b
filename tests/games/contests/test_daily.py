"""The daily deals: their day, guests, the streak and the reminder."""

from datetime import UTC, datetime, timedelta
from functools import partial
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.services import closing, guests
from accounts.services.signup import sign_up
from chinchon_site.operations.variables import time_zone
from games.contests import habits, jobs, opening
from games.contests.days import today
from games.contests.models import NO_MARGIN, Contest, Entry, Reminder
from games.models import Game
from tests.accounts.notifications.support import choose, together
from tests.support.accounts import browser_of, exported
from tests.support.callers import PASSWORD, Caller, ok, person, refusal
from tests.support.contests import Duel, play_like
from tests.support.games import Match

RESIGN = {"type": "resign"}

pytestmark = pytest.mark.django_db


def todays(hands=1):
    daily = Duel.of(ok(Caller().get("contests/daily/")))
    Contest.objects.update(rule_values=daily.described["rules"] | {"hands": hands})
    return daily


@pytest.mark.parametrize(
    ("zone", "now", "day", "midnight"),
    [
        ("Europe/Madrid", "2027-01-01T22:59", "2027-01-01", "2027-01-01T23"),
        ("Europe/Madrid", "2027-01-01T23:00", "2027-01-02", "2027-01-02T23"),
        ("Europe/Madrid", "2027-03-27T23:30", "2027-03-28", "2027-03-28T22"),
        ("America/Montevideo", "2027-01-02T02:00", "2027-01-01", "2027-01-02T03"),
        # That night the clocks skip midnight.
        ("America/Santiago", "2026-09-05T12:00", "2026-09-05", "2026-09-06T04"),
    ],
)
def test_the_day_changes_at_the_operators_midnight(settings, monkeypatch, zone, now, day, midnight):
    settings.DAILY_TIME_ZONE = zone
    monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(now).replace(tzinfo=UTC))
    daily = ok(Caller().get("contests/daily/"))
    assert (daily["id"], daily["entries_until"]) == (f"daily-{day}", f"{midnight}:00:00.000Z")
    assert daily["closes_at"] == f"{midnight}:30:00.000Z"
    assert (daily["invite"], daily["rules"]["hands"]) == (None, 5)
    assert ok(Caller().get(f"contests/daily-{day}/")) == daily


@pytest.mark.parametrize("zone", ["Madrid", "Europe", "../etc"])
def test_a_wrong_time_zone_stops_the_site_and_says_so(monkeypatch, zone):
    monkeypatch.setenv("ZONE", zone)
    with pytest.raises(SystemExit, match="ZONE must be a time zone"):
        time_zone("ZONE", "UTC")


def test_only_today_comes_about_by_asking_and_past_days_are_listed():
    for day in (today() + timedelta(days=1), today() - timedelta(days=1), "2027-13-45"):
        assert refusal(Caller().get(f"contests/daily-{day}/")) == (404, "not_found")
    past = opening.daily(today() - timedelta(days=2))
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


@pytest.mark.django_db(transaction=True)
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


def go_as_far_as(match, how):
    if how == "plays":
        play_like(match, "easy")
    elif how == "resigns":
        match.resign(match.players[0])
    else:
        play_like(match, "easy", until=lambda table: table.state.turn == 0)
        if how == "draws":
            ok(match.move(match.players[0], {"type": "draw", "source": "stock"}), 201)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("first", "then", "stands", "twice"),
    [
        ("account looks", "guest plays", "guest", False),
        ("account looks", "guest draws", "guest", False),
        ("guest looks", "account looks", "account", False),
        ("guest looks", "account draws", "account", False),
        ("account draws", "guest plays", "account", True),
        ("account resigns", "guest plays", "account", True),
        ("guest draws", "account plays", "guest", True),
        ("guest plays", "account draws", "guest", True),
    ],
)
def test_of_two_entries_the_one_first_moved_in_stands(first, then, stands, twice):
    people, daily, games = {"guest": person(is_guest=True), "account": person()}, todays(), {}
    for who, how in map(str.split, (first, then)):
        games[who] = daily.enter(people[who])
        go_as_far_as(games[who], how)
    ana = people["account"]
    guests.adopt(people["guest"].user, ana.user)
    kept, [dropped] = Match.resume(games.pop(stands).id, ana), games.values()
    assert (dropped.table.game.is_over, dropped.table.seat_of(ana.user)) == (True, None)
    play_like(kept, "easy")
    result = ok(ana.get("contests/daily/result/"))
    assert (result["game"], result["entrants"], result["played_twice"]) == (kept.id, 1, twice)
    assert result["field"] == result["margin"]
    assert [row["username"] for row in daily.standings(ana)] == [ana.username]
    assert [row["id"] for row in ana.read_all(f"players/{ana.username}/games/")] == [kept.id]
    assert ("both as a guest" in browser_of(ana.user).get("/contests/daily/").text) == twice


def test_a_game_begun_before_midnight_has_half_an_hour_more(monkeypatch):
    def set_clock(madrid):
        moment = datetime.fromisoformat(f"2027-01-{madrid}+01:00")
        monkeypatch.setattr(timezone, "now", lambda: moment.astimezone(UTC))
        jobs.sweep_contests.run()

    set_clock("01T12:00")
    ana, slow, late = person(), person(), person()
    todays().play(ana)
    set_clock("02T23:55")
    daily, browser = todays(), browser_of(ana.user)
    hers, his = daily.enter(ana), daily.enter(slow)
    assert "Begin by 0:00 and finish by 0:30." in browser.get("/contests/daily/").text
    assert f'action="/{daily.path}play/"' in browser.get("/").text

    set_clock("03T00:29")
    assert refusal(late.post(f"{daily.path}play/")) == (409, "contest_closed")
    assert ok(late.get("contests/daily/"))["id"] == "daily-2027-01-03"
    assert "To play" not in browser_of(late.user).get("/contests/").text.split("2 January")[1]
    assert ok(ana.get(daily.path))["seed"] is None
    page = browser.get(f"/{daily.path}").text
    assert ("Go on playing" in page, "can be finished until 0:30" in page) == (True, True)
    assert ok(ana.get("me/daily-deals/"))["streak"] == 1
    play_like(hers, "easy")
    assert ok(ana.get(f"{daily.path}result/"))["margin"] is not None
    assert ok(ana.get("me/daily-deals/"))["streak"] == 2

    set_clock("03T00:30")
    assert (his.view()["status"], ok(ana.get(daily.path))["status"]) == ("cancelled", "closed")


def test_an_upgrade_gives_the_day_under_way_its_half_hour():
    daily, ana = todays(), person()
    past, duel = opening.daily(today() - timedelta(days=1)), Duel(ana)
    daily.enter(ana)
    midnight = Contest.objects.get(pk=daily.id).entries_until
    Contest.objects.filter(pk=past.id).update(closes_at=past.entries_until)
    Contest.objects.filter(pk=daily.id).update(closes_at=midnight, closing_due_at=midnight)
    Entry.objects.update(ends_at=midnight)
    migration = import_module("games.contests.migrations.0002_finishing_after_midnight")
    migration.give_time_to_finish(apps, None)
    now = Contest.objects.in_bulk()
    times = {now[daily.id].closes_at, now[daily.id].closing_due_at, Entry.objects.get().ends_at}
    assert times == {midnight + timedelta(minutes=30)}
    assert now[past.id].closes_at == past.entries_until
    assert ok(ana.get(duel.path))["closes_at"] == duel.described["closes_at"]


def test_a_deleted_accounts_result_stays_without_its_name_and_the_export_had_it():
    ana, daily = person(), todays()
    match = daily.play(ana)
    ok(ana.put("me/daily-deals/", {"reminder_hour": 9}))
    [before], data = daily.standings(Caller()), exported(ana)
    entry = {"contest": daily.id, "game": match.id, "margin": before["margin"], "unlisted": None}
    assert (data["contest_entries"], data["daily_reminder_hour"]) == ([entry], 9)
    closing.close_account(ana.user)
    anonymous = {"username": f"closed:{ana.user.pk}", "name": None, "avatar": "nobody"}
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
            contest = opening.daily(today() - timedelta(days=back))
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
        jobs.remind_of_daily_deals.run()
    kinds = [[row["type"] for row in one.read_all("notifications/")] for one in (ana, luis, eva)]
    assert [each.count("daily_deals") for each in kinds] == [1, 0, 0]
    due = Reminder.objects.get(user=ana.user).due_at
    assert (due.hour, timedelta() < due - timezone.now() <= timedelta(days=1)) == (10, True)
    ok(ana.post("contests/daily/play/"), 201)
    assert "" not in ok(ana.get("notifications/unread/"))["games"]


TO_TOKYO = {
    "account": lambda ana: ok(ana.patch("me/", {"time_zone": "Asia/Tokyo"})),
    "notifications": lambda ana: choose(ana, time_zone="Asia/Tokyo"),
    "signing up": lambda ana: sign_up("ana", PASSWORD, guest=ana.user, time_zone="Asia/Tokyo"),
    "signing in": lambda ana: guests.adopt(ana.user, person(time_zone="Asia/Tokyo").user),
}


@pytest.mark.parametrize("way", TO_TOKYO)
def test_the_reminder_follows_a_change_of_time_zone(way):
    ana = person(is_guest=True, time_zone="UTC")
    ok(ana.put("me/daily-deals/", {"reminder_hour": 19}))
    TO_TOKYO[way](ana)
    due = Reminder.objects.get().due_at
    assert (due.hour, timedelta() < due - timezone.now() <= timedelta(days=1)) == (10, True)


def test_a_reminder_that_is_due_is_not_lost_to_a_change_of_time_zone():
    ana = person()
    ok(ana.put("me/daily-deals/", {"reminder_hour": 19}))
    Reminder.objects.update(due_at=timezone.now())
    TO_TOKYO["account"](ana)
    jobs.remind_of_daily_deals.run()
    assert [row["type"] for row in ana.read_all("notifications/")] == ["daily_deals"]
    assert Reminder.objects.get().due_at.hour == 10
