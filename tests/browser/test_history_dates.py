from playwright.sync_api import expect

from tests.support.callers import sign_up
from tests.support.games import Match


def test_the_history_is_filtered_with_date_fields(server, new_page):
    player, page = sign_up(server), new_page()
    Match(player, bots=["easy"]).resign(player)
    page.goto(f"/players/{player.username}/games/?since=2020&until=feb+2021")
    expect(page.locator(".past-games li")).to_have_count(0)
    expect(page.get_by_label("Desde")).to_have_value("2020-01-01")
    expect(page.get_by_label("Hasta")).to_have_value("2021-02-28")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.get_by_label("Hasta").fill("2999-01-01")
    page.get_by_label("Hasta").press("Enter")
    expect(page.locator(".past-games li")).to_have_count(1)
