from playwright.sync_api import expect

from tests.browser.table import sign_in
from tests.support.callers import sign_up
from tests.support.games import Match


def test_the_badge_counts_a_series_once_and_not_at_its_own_table(new_page, server):
    ana, luis = sign_up(server), sign_up(server)
    here, elsewhere = (Match(ana, luis, at_once=3).hands for _ in range(2))
    for hand in [*here, *elsewhere]:
        if hand.on_turn is luis:
            hand.pass_turn()
    page = new_page()
    sign_in(page, ana)
    page.goto("/notifications/")
    expect(page.locator(".bell [data-unread]")).to_have_text("2")
    page.goto(f"/games/{here[1].id}/")
    expect(page.locator("#felt [data-unread]")).to_have_text("1")
