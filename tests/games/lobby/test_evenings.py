"""Tables with a title and a starting time, and starting with those who came."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db.models import F
from django.utils import timezone
from icalendar import Calendar

from accounts.notifications import wording
from games.clocks import deadlines
from games.models import Game
from tests.games.pages.support import FORM, listed, visitor
from tests.support.callers import PASSWORD, Caller, ok, person, refusal
from tests.support.games import Match

pytestmark = pytest.mark.django_db


def ahead(**duration):
    return (timezone.now() + timedelta(**duration)).isoformat()


def evening(*players, **terms):
    return Match(*players, **{"starts_at": ahead(hours=3), "turn_seconds": 60, **terms})


def wait(match, **duration):
    match.let_pass(**duration)
    earlier = {name: F(name) - timedelta(**duration) for name in ("starts_at", "active_at")}
    Game.objects.filter(pk=match.id).update(**earlier)
    deadlines.sweep()


def test_a_full_table_waits_reminds_once_and_starts_at_its_time():
    ana, luis = person(), person()
    match = evening(ana, luis, title="  La del\nviernes ")
    assert (match.view()["status"], match.view()["title"]) == ("open", "La del viernes")
    assert refusal(person().post(f"{match.path}join/")) == (409, "table_full")
    assert (listed(visitor(ana).get("/games/")), listed(visitor().get("/lobby/"))) == (
        [match.id],
        [],
    )
    assert visitor(ana).get("/").status_code == 200
    wait(match, hours=2)
    assert match.notices(luis) == []
    wait(match, minutes=31)
    wait(match, minutes=1)
    assert (match.view()["status"], match.notices(luis)) == ("open", ["table_starting"])
    reminder = luis.user.inbox.notifications.get()
    assert reminder.slow
    assert "La del viernes" in wording.lines([reminder])[0].text
    wait(match, minutes=29)
    assert match.view()["status"] == "playing"
    assert match.view()["deadline"] > timezone.now().isoformat()
    assert luis.user.inbox.notifications.get(type="table_starting").outdated


def test_a_table_that_is_short_at_its_time_starts_when_it_fills_or_closes_an_hour_later():
    late, empty = evening(person(), seats=2), evening(person(), seats=2)
    for match in (late, empty):
        wait(match, hours=3, minutes=59)
        assert match.view()["status"] == "open"
    assert ok(person().post(f"{late.path}join/"))["status"] == "playing"
    wait(empty, minutes=2)
    assert empty.notices(empty.players[0]) == ["table_starting", "table_expired"]


def test_an_evening_that_the_site_slept_through_does_not_start_the_next_day():
    match = evening()
    wait(match, hours=12)
    assert match.view()["status"] == "cancelled"


def test_the_opener_starts_with_those_who_came_and_the_game_is_whole():
    ana, luis, eva = person(), person(), person()
    match = evening(ana, luis, eva, seats=4, rules={"hands": 1})
    ok(luis.post(f"{match.path}leave/"))
    assert refusal(eva.post(f"{match.path}start/")) == (403, "forbidden")
    assert refusal(luis.post(f"{match.path}start/")) == (403, "not_a_player")
    view = ok(ana.post(f"{match.path}start/"))
    assert (view["seats"], [player["seat"] for player in view["players"]]) == (2, [0, 1])
    assert refusal(ana.post(f"{match.path}start/")) == (409, "table_full")
    assert Match.resume(match.id, ana, eva).play_to_the_end()["status"] == "finished"
    ok(ana.get(f"{match.path}record/"))


def test_whoever_sat_down_next_stands_in_for_an_opener_who_left():
    ana, luis, eva = person(), person(), person()
    match = Match(ana, luis, seats=4)
    ok(ana.post(f"{match.path}leave/"))
    assert refusal(luis.post(f"{match.path}start/")) == (409, "cannot_start")
    assert ok(eva.post(f"{match.path}join/"))["opener"] == 1
    assert 'id="start"' not in visitor(eva).get(f"/games/{match.id}/").text
    assert 'id="start"' in visitor(luis).get(f"/games/{match.id}/").text
    for _twice in range(2):
        assert visitor(luis).post(f"/games/{match.id}/start/").status_code == 302
    assert match.view(luis)["status"] == "playing"


def test_a_rated_table_cannot_be_sprung_on_its_players():
    match = evening(rated=True, on_timeout="forfeit")
    assert refusal(match.players[0].post(f"{match.path}start/")) == (409, "cannot_start")


def test_tonights_table_stays_listed_and_out_of_quick_match():
    ana = person()
    visitor(ana)
    match = evening(ana, seats=2)
    wait(match, hours=1)
    assert listed(visitor().get("/lobby/")) == [match.id]
    assert ok(person().post("quick-match/", {"pace": "live"}))["id"] != match.id


@pytest.mark.django_db(transaction=True)
def test_a_live_game_now_does_not_give_up_tonights_seat():
    ana = person()
    visitor(ana)
    match = evening(ana, seats=2)
    Match(ana, person(), turn_seconds=60)
    assert match.view()["you"]["seat"] == 0


@pytest.mark.parametrize("days", [-1, 91])
def test_a_time_that_is_past_or_far_off_is_refused(days):
    answer = person().post("games/", {"seats": 2, "starts_at": ahead(days=days)})
    assert list(answer.json()["errors"]) == ["starts_at"]
    page = visitor().post("/games/new/", FORM | {"starts_at": ahead(days=days)[:16]})
    assert (page.status_code, Game.objects.count()) == (200, 0)


def test_the_form_reads_the_time_in_the_players_zone():
    day = (timezone.now() + timedelta(days=3)).date()
    form = FORM | {"starts_at": f"{day}T18:30", "title": "Merienda"}
    page = visitor(person(time_zone="America/Bogota")).post("/games/new/", form, follow=True)
    assert Game.objects.get().starts_at == datetime.fromisoformat(f"{day}T23:30Z")
    assert "18:30" in page.text


def test_the_calendar_file_has_the_time_and_the_title_as_text():
    title = "Ñu, a; b\r\nEND:VEVENT\r\nBEGIN:VEVENT <b>" + "é" * 15
    match = evening(person(), seats=2, title=title, private=True)
    assert refusal(Caller().get(f"{match.path}calendar/")) == (404, "not_found")
    answer = Caller().get(f"{match.path}calendar/?invite={match.invite}")
    assert answer["Content-Type"].startswith("text/calendar")
    [event] = Calendar.from_ical(answer.content).walk("VEVENT")
    assert event["summary"] == " ".join(title.split())
    start = datetime.fromisoformat(match.view()["starts_at"])
    assert event["dtstart"].dt == start.astimezone(UTC).replace(microsecond=0)
    assert refusal(Caller().get(f"{Match().path}calendar/")) == (404, "not_found")


def test_a_title_is_exported_with_its_opener_and_erased_with_them():
    ana, luis = person(), person()
    hers, his = Match(ana, luis, title="Mi cumple"), Match(luis, ana, title="La suya")
    titles = {game["game"]["title"] for game in ok(ana.get("me/export/"))["games"]}
    assert titles == {"Mi cumple", "La suya"}
    ok(ana.post("me/deletion/", {"password": PASSWORD}), 204)
    assert (hers.view(luis)["title"], his.view(luis)["title"]) == ("", "La suya")
