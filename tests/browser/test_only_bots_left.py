"""The table and the replay say why a game ended when its last person left."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import expect_usable
from tests.browser.table import TablePage
from tests.support.callers import sign_up
from tests.support.games import Match


@pytest.mark.parametrize(
    ("language", "why"), [("en", "Only bots were left"), ("es", "Solo quedaban bots")]
)
def test_the_game_ends_at_once_and_says_why(server, new_page, language, why):
    me, page = sign_up(server, language=language), new_page(language=language)
    match = Match(me, bots=["easy"] * 7)
    table = TablePage(page, match, me)
    table.catch_up()
    match.resign(me)

    expect(table["#ending-reason"]).to_contain_text(why)
    expect(table["#ending-places tr.mine .badge"]).to_have_text("8")
    expect_usable(page)
    page.goto(f"/games/{match.id}/replay/?move={match.view()['version']}")
    expect(page.get_by_text(why)).to_be_visible()
