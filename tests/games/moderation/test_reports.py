from datetime import timedelta

import pytest
from django.db.models import F

from accounts.models import Report
from games.moderation import filing, jobs
from tests.games.tournaments.helpers import Cup
from tests.support.accounts import browser_of, new_guest, sent_mail, verify
from tests.support.callers import Caller, ok, person, refusal
from tests.support.games import Match
from tests.support.moderation import news, report, report_line

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]

TEXT = "Los de <abajo>"


def made_by(luis, subject, private=False):
    """The thing's id, and its path in the API, which is also that of its page."""
    if subject == "player":
        ok(luis.patch("me/", {"display_name": "Los de abajo"}))
        return luis.username, f"players/{luis.username}/"
    if subject == "table":
        made = Match(luis, seats=2, title=TEXT, private=private)
    elif subject == "tournament":
        made = Cup(organiser=luis, name=TEXT, private=private)
    else:
        club = ok(luis.post("clubs/", {"name": TEXT, "private": private}), 201)
        return club["id"], f"clubs/{club['id']}/"
    return made.id, made.path


@pytest.mark.parametrize("subject", ["player", "table", "club", "tournament"])
def test_anyone_can_report_what_is_public_and_a_moderator_can_remove_it(moderator, subject):
    luis, visitor = person(), browser_of()
    key, path = made_by(luis, subject)
    assert f'href="/{path}report/' in visitor.get(f"/{path}").text
    assert "Los de " in visitor.get(f"/{path}report/").text
    assert visitor.post(f"/{path}report/", {"reason": "name"}).status_code == 302
    for caller in (Caller(), new_guest(), person()):
        filed = ok(report(caller, subject, key, "name"), 201)
    assert refusal(report(luis, subject, key))[1] == "own_account"
    rows = moderator.read_all("moderation/reports/")
    assert [row["username"] for row in rows] == [luis.username] * 3

    for _tap in range(2):
        ok(moderator.delete(f"moderation/reports/{filed['id']}/text/"), 204)
    assert "abajo" not in luis.get(path).text
    assert news(luis) == ["text_removed"]
    assert "abajo" in moderator.read_all("moderation/log/")[0]["note"]
    assert (
        "<abajo>"
        not in browser_of(moderator.user).get(f"/moderation/players/{luis.username}/").text
    )


@pytest.mark.parametrize("subject", ["table", "club", "tournament"])
def test_reporting_tells_a_stranger_nothing_of_what_is_private(subject):
    luis = person()
    key, path = made_by(luis, subject, private=True)
    assert browser_of().get(f"/{path}report/").status_code == 404
    assert refusal(report(person(), subject, key)) == (404, "not_found")
    ok(report(person(), subject, key, invite=ok(luis.get(path))["invite"]), 201)


def test_the_title_of_a_tournaments_game_is_its_organisers(moderator):
    cup = Cup(players=2).start()
    ok(report(Caller(), "table", cup.open_tables()[0]["game"]), 201)
    (row,) = moderator.read_all("moderation/reports/")
    assert (row["subject"], row["username"]) == ("tournament", cup.organiser.username)


@pytest.mark.parametrize("path", ["reports/", "players/luis/report/"])
def test_a_report_keeps_the_name_that_the_player_had(moderator, path):
    luis, browser = person("luis"), browser_of(moderator.user)
    ok(luis.patch("me/", {"display_name": "Los de abajo"}))
    body = {"subject": "player", "id": "luis", "reason": "name"}
    filed = ok(person().post(path, body), 201)["id"]
    ok(luis.patch("me/", {"display_name": "Luisito"}))
    assert moderator.read_all("moderation/reports/")[0]["evidence"] == {"name": "Los de abajo"}
    for status in ("open", "upheld"):
        ok(moderator.put(f"moderation/reports/{filed}/status/", {"status": status}), 204)
        assert "Los de abajo" in browser.get("/moderation/players/luis/").text


def test_visitors_cannot_flood_the_queue_or_shut_out_players(moderator, settings):
    settings.THROTTLE = True
    luis = person("luis")
    answers = [report(Caller(), "player", "luis", comment=str(n)).status_code for n in range(6)]
    assert answers == [201] * 5 + [429]
    filing.FROM_ALL_VISITORS.spend("all", 95)
    elsewhere = browser_of().post("/players/luis/report/", {"reason": "spam"}, REMOTE_ADDR="::2")
    assert elsewhere.status_code == 429
    ok(report(new_guest(), "player", "luis"), 201)
    page = browser_of(moderator.user).get("/moderation/").text
    assert page.count(f"/moderation/players/{luis.username}/") == 1


def test_a_line_comes_with_the_chat_around_it(moderator):
    ana, luis = person(), person()
    match = Match(ana, luis, private=True)
    for number in range(10):
        ok(ana.post(f"{match.path}chat/", {"text": f"before {number}"}), 201)
    filed = report_line(ana, match, luis, "<b>tonta")
    ok(ana.post(f"{match.path}chat/", {"text": "after"}), 201)
    lines = [line["text"] for line in moderator.read_all(f"moderation/reports/{filed}/chat/")]
    assert lines == [*(f"before {n}" for n in range(2, 10)), "<b>tonta", "after"]
    page = browser_of(moderator.user).get(f"/moderation/players/{luis.username}/").text
    assert "before 9" in page
    assert "&lt;b&gt;tonta" in page
    ok(moderator.delete(f"moderation/reports/{filed}/text/"), 204)
    assert "tonta" not in ana.get(f"{match.path}chat/").text


def test_a_report_from_outside_a_table_does_not_open_its_chat(moderator, match):
    ana, luis = match.players
    ok(luis.post(f"{match.path}chat/", {"text": "a secret"}), 201)
    body = {"reason": "abuse", "game": match.id}
    outside = ok(person().post(f"players/{luis.username}/report/", body), 201)["id"]
    inside = ok(report(ana, "player", luis.username), 201)["id"]
    chats = [moderator.read_all(f"moderation/reports/{pk}/chat/") for pk in (outside, inside)]
    assert list(map(len, chats)) == [0, 1]


@pytest.mark.parametrize("status", ["upheld", "dismissed"])
def test_the_reporter_is_told_once(moderator, status):
    ana, luis = person(), person()
    path = f"moderation/reports/{ok(report(ana, 'player', luis.username), 201)['id']}/status/"
    for each in (status, status, "open"):
        ok(moderator.put(path, {"status": each}), 204)
    assert (news(ana), news(luis)) == ([f"report_{status}"], [])
    assert [row["action"] for row in moderator.read_all("moderation/log/")] == ["reopened", status]
    assert len(moderator.read_all("moderation/reports/")) == 1


def test_one_mail_covers_the_reports_of_six_hours(moderator):
    verify(moderator, "marta@example.com")

    def mails_after(reports):
        for _ in range(reports):
            ok(report(Caller(), "player", person().username), 201)
        jobs.mail_moderators.run()
        return [mail.body for mail in sent_mail() if "/moderation/" in mail.body]

    assert mails_after(0) == []
    assert "Hay 2 denuncias" in mails_after(2)[0]
    assert len(mails_after(1)) == 1
    for _ in range(2):
        Report.objects.update(mailed_at=F("mailed_at") - timedelta(hours=6))
        assert len(mails_after(0)) == 2


def test_a_suspicion_is_filed_once_and_shown(moderator):
    luis = person()
    assert filing.file_suspicion(luis.user, "a name", {})
    assert filing.file_suspicion(luis.user, "a name", {}) is None
    assert "The site suspects" in browser_of(moderator.user).get("/moderation/").text


@pytest.mark.parametrize("reason", ["name", "cheating"])
def test_a_report_that_is_not_about_words_opens_no_chat(moderator, match, reason):
    ana, luis = match.players
    ok(luis.post(f"{match.path}chat/", {"text": "a secret"}), 201)
    filed = ok(report(ana, "player", luis.username, reason), 201)["id"]
    assert moderator.read_all(f"moderation/reports/{filed}/chat/") == []


def test_one_address_cannot_use_up_the_reports_of_all_visitors():
    one, everyone = filing.FROM_ONE_VISITOR, filing.FROM_ALL_VISITORS
    assert one.count * everyone.seconds / one.seconds <= everyone.count / 10
