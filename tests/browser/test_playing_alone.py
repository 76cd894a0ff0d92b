"""What there is to do when nobody else is around."""

from playwright.sync_api import expect

from tests.browser.table import sign_in
from tests.browser.test_table_screen import serious_faults
from tests.games.review.test_reviews import careless_game, review_of
from tests.support.callers import ok, sign_up
from tests.support.server import wait_for


def test_quick_match_offers_a_bot_and_keeps_looking(new_page, own_server):
    page = new_page(language="en", site=own_server)
    page.clock.install()
    page.goto("/games/new/?preset=corta")
    page.get_by_role("radio", name="Anyone").check()
    page.get_by_role("radio", name="Now").check()
    page.get_by_role("button", name="Play", exact=True).tap()
    expect(page.get_by_text("Nobody else is looking")).to_be_visible()
    expect(page.locator("#meanwhile")).to_be_hidden()
    waiting = page.url
    other = sign_up(own_server)
    ok(other.post("quick-match/", {"pace": "correspondence"}))

    page.clock.fast_forward(21_000)
    expect(page.locator("#others")).to_contain_text(other.username)
    assert serious_faults(page) == []
    page.get_by_role("button", name="Play a bot: Easy").tap()
    page.wait_for_selector("#felt")
    ok(other.post("quick-match/", {"pace": "live", "preset": "corta"}))

    page.get_by_text("A rival has arrived").tap()
    expect(page).to_have_url(waiting)


def test_my_profile_leads_to_a_position_of_mine_to_try_again(new_page, server):
    match, page = careless_game(sign_up(server), sign_up(server)), new_page(language="en")
    me = match.players[0]
    ok(me.post(f"{match.path}review/"), 202)
    wait_for(lambda: review_of(match)["status"] == "ready", seconds=60)
    choices = ok(me.get(f"{match.path}try-again/"))["position"]["choices"]
    best = next(index for index, choice in enumerate(choices) if not choice["cost"])
    sign_in(page, me)

    page.goto(f"/players/{me.username}/")
    expect(page.locator("[data-precision]")).to_have_text(
        str(review_of(match)["summary"]["precision"])
    )
    assert serious_faults(page) == []
    page.get_by_text("Try a position of yours again").tap()
    page.locator(f'a[href="?try={best}#answer"]').first.tap()
    expect(page.get_by_text("That is the best move")).to_be_in_viewport()
    assert serious_faults(page) == []
