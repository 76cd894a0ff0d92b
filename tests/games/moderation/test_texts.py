"""Removing what a player has written, and putting it back."""

import pytest

from accounts.models import User
from tests.games.moderation.test_reports import made_by
from tests.support.accounts import ask_for_token, browser_of, new_guest
from tests.support.callers import PASSWORD, Caller, ok, person, refusal
from tests.support.games import Match
from tests.support.moderation import news, report, report_line, sanction

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


def text_of(filed):
    return f"moderation/reports/{filed}/text/"


def logged(moderator):
    return [row["action"] for row in moderator.read_all("moderation/log/")]


@pytest.mark.parametrize("subject", ["player", "table", "club", "tournament"])
def test_a_text_is_removed_once_however_many_report_it_and_can_be_put_back(moderator, subject):
    luis, browser = person(), browser_of(moderator.user)
    key, path = made_by(luis, subject)
    first, second = (ok(report(person(), subject, key, "name"), 201)["id"] for _ in range(2))
    ok(moderator.delete(text_of(first)), 204)
    moderator.delete(text_of(second))
    assert (logged(moderator), news(luis)) == (["erased"], ["text_removed"])

    assert "Put the text back" in browser.get(f"/moderation/players/{luis.username}/").text
    browser.post(f"/moderation/reports/{first}/erase/", {"restore": ""})
    ok(moderator.put(text_of(first)), 204)
    assert "abajo" in luis.get(path).text
    ok(moderator.delete(text_of(first)), 204)
    assert logged(moderator) == ["erased", "unerased", "erased"]


def test_a_line_goes_back_to_its_place(moderator):
    ana, luis = person(), person()
    match = Match(ana, luis)
    filed = report_line(ana, match, luis, "uno")
    ok(ana.post(f"{match.path}chat/", {"text": "dos"}), 201)
    before = ana.read_all(f"{match.path}chat/")
    ok(moderator.delete(text_of(filed)), 204)
    ok(moderator.put(text_of(filed)), 204)
    assert ana.read_all(f"{match.path}chat/") == before


def test_a_name_chosen_since_is_neither_removed_nor_written_over(moderator):
    luis = person()
    key, path = made_by(luis, "club")
    first, second = (ok(report(person(), "club", key), 201)["id"] for _ in range(2))
    ok(moderator.delete(text_of(first)), 204)
    ok(luis.patch(path, {"name": "Los jueves"}))
    assert moderator.delete(text_of(second)).status_code == 400
    assert moderator.put(text_of(first)).status_code == 400
    assert ok(luis.get(path))["name"] == "Los jueves"


def test_a_suspension_hides_the_display_name_and_a_title_that_is_put_back(moderator):
    luis = person("luis")
    ok(luis.patch("me/", {"display_name": "Los de abajo"}))
    match = Match(luis, person(), title="Los de arriba")
    filed = ok(report(Caller(), "table", match.id), 201)["id"]
    suspension = sanction(moderator, luis, "suspension")
    ok(moderator.delete(text_of(filed)), 204)
    ok(moderator.put(text_of(filed)), 204)
    assert "Los de a" not in Caller().get(match.path).text
    for path in (f"/{match.path}", "/players/luis/", "/players/luis/report/"):
        assert "Los de a" not in browser_of().get(path).text
    assert "Los de abajo" in browser_of(moderator.user).get("/moderation/players/luis/").text

    ok(moderator.delete(f"moderation/sanctions/{suspension}/"), 204)
    shown = Caller().get(match.path).text
    assert "Los de abajo" in shown
    assert "Los de arriba" in shown


def test_a_username_is_replaced_without_locking_its_player_out(moderator):
    rude, path = person("Grosero"), "moderation/players/Grosero/replaced-name/"
    match = Match(rude, person())
    for _tap in range(2):
        ok(moderator.put(path), 204)
    assert "Grosero" not in Caller().get(match.path).text
    assert news(rude) == ["text_removed"]
    ok(ask_for_token("grosero", PASSWORD), 201)
    assert User.objects.name_is_taken("grosero")

    browser = browser_of(moderator.user)
    assert "Put the username back" in browser.get("/moderation/players/Grosero/").text
    browser.post("/moderation/players/Grosero/rename/", {"restore": ""})
    ok(moderator.delete(path), 204)
    assert ok(rude.get("me/"))["username"] == "Grosero"
    assert logged(moderator) == ["unerased", "renamed"]


def test_a_replaced_username_stays_held_after_deletion_and_a_guests_is_left_alone(moderator):
    rude = person("Grosero")
    ok(moderator.put("moderation/players/Grosero/replaced-name/"), 204)
    ok(rude.post("me/deletion/", {"password": PASSWORD}), 204)
    assert User.objects.name_is_taken("grosero")
    assert not User.objects.named("grosero").exists()
    guests = f"moderation/players/{new_guest().username}/replaced-name/"
    assert refusal(moderator.put(guests)) == (403, "forbidden")
