"""The desk on a phone, from a report to a suspension that is answered and lifted."""

from playwright.sync_api import expect

from tests.browser import checks
from tests.browser.table import sign_in
from tests.support.callers import PASSWORD, ok, sign_up
from tests.support.games import Match
from tests.support.moderation import REASON, report_line


def expect_fit_for_a_phone(page):
    checks.expect_usable(page)
    assert checks.small_targets(page) == []


def test_a_suspension_is_given_answered_and_lifted(new_page, server):
    moderator, ana, luis = (sign_up(server, language="en") for _ in range(3))
    server.run("moderator", moderator.username)
    report_line(ana, Match(ana, luis), luis, "Eres una inútil")

    desk = new_page(language="en")
    sign_in(desk, moderator)
    desk.goto("/moderation/")
    expect_fit_for_a_phone(desk)
    desk.get_by_role("link", name=luis.username).click()
    desk.get_by_label("Suspension").check()
    desk.get_by_label("The reason").fill(REASON)
    expect_fit_for_a_phone(desk)
    desk.get_by_role("button", name="Give the sanction").click()
    expect(desk.get_by_text("Slow games that will wait for them: 1")).to_be_visible()
    desk.get_by_role("button", name="Give the sanction").click()
    expect(desk.get_by_text("The sanction is in force")).to_be_visible()

    player = new_page(language="en")
    player.goto("/login/")
    player.get_by_label("Name or e-mail").fill(luis.username)
    player.locator("input[name=password]").fill(PASSWORD)
    player.locator("input[name=password]").press("Enter")
    expect(player.get_by_text(REASON)).to_be_visible()
    expect_fit_for_a_phone(player)
    player.get_by_label("Is it a mistake?").fill("It was my brother")
    player.get_by_role("button", name="Send my answer").click()
    expect(player.get_by_text("A moderator will read your answer")).to_be_visible()

    desk.reload()
    desk.get_by_role("button", name="Lift the sanction").first.click()
    desk.wait_for_url("/moderation/")
    ok(luis.get("me/"))
