"""Nobody loses a seat, or is left waiting for a game that is off, without being told."""

import pytest
from django.core import mail
from icalendar import Calendar

from accounts.services import guests
from tests.accounts.notifications.support import deliver, let_pass, reader
from tests.games.lobby.test_evenings import ahead, evening, wait
from tests.games.pages.support import visitor
from tests.games.social.helpers import challenge, ids, names
from tests.support.callers import PASSWORD, Caller, ok, person, refusal
from tests.support.games import Match

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


def subjects_to(caller):
    let_pass(minutes=2)
    deliver()
    return [message.subject for message in mail.outbox if message.to == [caller.address]]


def agreed(host, rival, **terms):
    game = challenge(host, rival, starts_at=ahead(hours=3), turn_seconds=60, **terms)
    ok(rival.post(f"challenges/{game}/accept/"))
    return Match.resume(game, host, rival)


def event_of(match, caller, query=""):
    [event] = Calendar.from_ical(caller.get(f"{match.path}calendar/{query}").content).walk("VEVENT")
    return event


@pytest.mark.parametrize("way", ["leave", "block"])
@pytest.mark.parametrize("who", [0, 1])
def test_leaving_an_accepted_challenge_calls_it_off(who, way):
    pair = reader("Ana"), reader("Luis")
    match, goes, stays = agreed(*pair), pair[who], pair[1 - who]
    wait(match, hours=2, minutes=31)
    if way == "leave":
        ok(goes.post(f"{match.path}leave/"))
    else:
        ok(goes.put(f"players/{stays.username}/block/"), 204)
    wait(match, minutes=30)

    assert refusal(person().post(f"{match.path}join/")) == (409, "game_not_playing")
    assert match.notices(stays)[-2:] == ["table_starting", "table_closed"]
    assert subjects_to(stays) == [f"{goes.username} has called off the game that you had agreed on"]
    assert "about time" not in "".join(message.body for message in mail.outbox)
    assert subjects_to(goes) == []


def test_a_challenge_to_a_live_game_on_a_later_day_is_mailed():
    ana, luis = person("Ana"), reader()
    challenge(ana, luis, starts_at=ahead(days=3), turn_seconds=60)
    assert subjects_to(luis) == ["Ana invites you to play"]


def test_whoever_leaves_an_evening_is_not_reminded_of_it():
    ana, luis = reader(), reader()
    match = evening(ana, luis, seats=3)
    wait(match, hours=2, minutes=31)
    ok(luis.post(f"{match.path}leave/"))
    assert (len(subjects_to(ana)), subjects_to(luis)) == (1, [])


def test_a_live_table_that_is_started_early_is_mailed():
    ana, luis = person("Ana"), reader()
    ok(ana.post(f"{evening(ana, luis).path}start/"))
    assert subjects_to(luis) == ["Your game against Ana has started"]


def test_a_live_game_keeps_an_evenings_seat_and_tells_of_any_other(
    django_capture_on_commit_callbacks,
):
    ana = person()
    browser = visitor(ana)
    due = evening(person(), ana, seats=3)
    other = Match(person(), ana, seats=3, turn_seconds=60, private=True)
    wait(due, hours=3, minutes=5)
    with django_capture_on_commit_callbacks(execute=True):
        Match(ana, person(), turn_seconds=60)

    assert (ana.username in names(due.view()), ana.username in names(other.view())) == (True, False)
    [told] = [row for row in ana.read_all("notifications/") if row["game"] == other.id]
    assert told["type"] == "seat_released"
    assert 'id="sit-down"' in browser.get(told["url"]).text


def test_from_its_time_anyone_seated_can_start_a_table():
    ana, luis, eva = person(), person(), person()
    match = evening(ana, luis, eva, seats=4)
    assert refusal(eva.post(f"{match.path}start/")) == (403, "forbidden")
    wait(match, hours=3)
    assert 'id="start"' in visitor(eva).get(f"/games/{match.id}/").text
    assert refusal(person().post(f"{match.path}start/")) == (403, "not_a_player")
    assert ok(eva.post(f"{match.path}start/"))["status"] == "playing"
    assert "table_full" in match.notices(ana)


def test_quick_match_after_a_vacation_takes_me_to_whoever_waits():
    ana, luis, slow = person(), person(), {"pace": "correspondence"}
    ok(ana.put("me/vacation/"))
    own, his = (ok(each.post("quick-match/", slow))["id"] for each in (ana, luis))
    assert ok(ana.post("quick-match/", slow))["id"] == own
    ok(ana.delete("me/vacation/"))

    assert [ok(ana.post("quick-match/", slow))["id"] for _twice in range(2)] == [his, his]
    assert ids(ana, "games/?status=open") == []
    assert "table_closed" not in [row["type"] for row in ana.read_all("notifications/")]


def test_a_seat_that_a_block_keeps_from_my_account_is_told_of():
    host, guest, ana = person(), person(is_guest=True), person()
    ok(host.put(f"players/{ana.username}/block/"), 204)
    match = Match(host, guest, seats=3)
    guests.adopt(guest.user, ana.user)
    assert (names(match.view()), match.notices(ana)) == ([host.username], ["table_closed"])


def test_each_change_to_a_table_raises_its_calendar_files_sequence():
    ana, luis = person(), person()
    match = evening(ana, luis, person(), title="Mi cumple")
    events = [event_of(match, luis)]
    ok(ana.post("me/deletion/", {"password": PASSWORD}), 204)
    events.append(event_of(match, luis))
    ok(luis.post(f"{match.path}start/"))
    events.append(event_of(match, luis))

    assert [event["sequence"] for event in events] == [0, 1, 2]
    assert len({event["uid"] for event in events}) == 1
    assert events[1]["summary"] == "A game of Chinchón"
    assert events[2]["dtstart"].dt < events[1]["dtstart"].dt


def test_a_closed_table_offers_the_file_that_cancels_it():
    ana, luis = person(), person()
    match = agreed(ana, luis)
    before = event_of(match, luis)
    ok(ana.post(f"{match.path}leave/"))
    after = event_of(match, luis)

    assert (before["status"], after["status"]) == ("CONFIRMED", "CANCELLED")
    assert (after["uid"], after["sequence"]) == (before["uid"], before["sequence"] + 1)
    assert (len(before.walk("VALARM")), after.walk("VALARM")) == (1, [])
    page = visitor(luis).get(f"/games/{match.id}/").text
    assert f"{match.path}calendar/" in page
    assert "called the game off" in page


def test_a_private_tables_file_leads_there_but_gives_nobody_new_the_invitation():
    ana, luis = person(), person()
    match = evening(ana, seats=2, private=True)
    for event in (event_of(match, ana), event_of(match, Caller(), f"?invite={match.invite}")):
        assert event["url"] in event["description"]
        assert 'id="sit-down"' in visitor(luis).get(str(event["url"])).text
    asked = Match.resume(challenge(ana, luis, starts_at=ahead(hours=3), private=True), ana)
    link = str(event_of(asked, luis)["url"])
    assert "invite" not in link
    assert 'id="accept"' in visitor(luis).get(link).text


@pytest.mark.parametrize("path", ["/", "/lobby/", "/games/{id}/?invite={invite}"])
def test_a_preview_has_the_address_that_was_shared(path):
    match = Match(person(), seats=2, private=True)
    path = path.format(id=match.id, invite=match.invite)
    page = visitor().get(path)
    address = page.wsgi_request.build_absolute_uri("/") + path[1:]
    assert f'<meta property="og:url" content="{address}">' in page.text


def test_turns_against_a_bot_are_all_in_the_api_and_leave_the_page():
    ana = person()
    match, browser = Match(ana, bots=["easy"], rules={"hands": 1}), visitor(ana)

    def on_the_page():
        page = browser.get("/notifications/").context
        return [line.notification.type for line in [*page["new"], *page["earlier"]]]

    match.pass_turn()
    assert (on_the_page(), match.notices(ana)) == (["your_turn"], ["your_turn"] * 2)
    match.play_to_the_end()
    assert on_the_page() == ["game_over"]
    assert match.notices(ana)[:2] == ["your_turn"] * 2
