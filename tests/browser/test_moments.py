"""Phrases at the seats, and the animations of a close, a chinchón and a win."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import TablePage
from tests.support.callers import ok, sign_up
from tests.support.games import DRAW, Match
from tests.support.server import wait_for

RIG = """
from games.play.tables import Table
from tests.support.rigging import give
class match:
    id = "{id}"
    table = Table.load(id)
give(match, match.table.state.turn, "1c 2c 3c 4c 5c 6c 7c")
"""
# These last only seconds, so each is noted as it appears, with any card or button that it covers.
WATCH = """{
    window.shown = [];
    window.covered = [];
    const overlap = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const note = (added) => {
        if (!added.matches?.(".bubble, .fanfare")) return;
        shown.push([added.dataset.saidBy ?? "", added.lastChild.textContent]);
        if (added.matches(".fanfare")) return;
        const box = added.getBoundingClientRect();
        for (const each of document.querySelectorAll("#felt :is(.backs, .held, button, .button)")) {
            if (overlap(box, each.getBoundingClientRect())) covered.push(each.className);
        }
    };
    new MutationObserver((changes) => changes.forEach(({ addedNodes }) => addedNodes.forEach(note)))
        .observe(document, { childList: true, subtree: true });
}"""
FETCHED = """() =>
    performance.getEntriesByType("resource").find(({ name }) => name.includes("fanfares"))?.name"""


def watched(page):
    page.add_init_script(WATCH)
    return page


def once_shown(page, count):
    page.wait_for_function("count => shown.length >= count", arg=count)
    return page.evaluate("shown")


def test_phrases_show_at_eight_seats_once_and_cover_nothing(server, new_page):
    me, *others = [sign_up(server, language="es"), *(sign_up(server) for _ in range(7))]
    match = Match(me, *others, rules={"decks": 2})
    chat = f"{match.path}chat/"
    ok(me.put(f"players/{others[0].username}/mute/"), 204)
    for other in others:
        ok(other.post(chat, {"phrase": "well_played"}), 201)
    page = watched(new_page())
    with page.expect_response("**/chat/seen/"):
        table = TablePage(page, match, me)
    assert once_shown(page, 6) == [[str(seat), "¡Bien jugado!"] for seat in range(2, 8)]
    assert page.evaluate("covered") == []
    expect(table["#announcer"]).to_contain_text(f"{others[1].username}: ¡Bien jugado!")

    table.open()
    expect(table["#chat-log bdi"]).to_have_count(6)
    table["#chat-open"].tap()
    page.get_by_role("button", name="¡Uy!").tap()
    assert once_shown(page, 1) == [["0", "¡Uy!"]]
    assert page.evaluate("covered") == []
    assert others[0].read_all(chat)[-1]["text"] == "Oops!"


@pytest.mark.parametrize(
    ("motion", "moments"),
    [("no-preference", ["I close!", "Chinchón!", "Victory!"]), ("reduce", [])],
)
def test_a_winning_chinchon_has_its_moments_once(server, new_page, motion, moments):
    match = Match(sign_up(server), sign_up(server), rules={"close_in_first_round": True})
    me = match.on_turn
    server.run("shell", "--no-imports", "-c", RIG.format(id=match.id))
    page = watched(new_page(language="en", reduced_motion=motion))
    table = TablePage(page, match, me)
    table.catch_up()
    assert not page.evaluate(FETCHED)
    table.play(DRAW)
    # The first move fetches the drawings, and a moment is dropped if they come late.
    if moments:
        address = page.wait_for_function(FETCHED).json_value()
        page.evaluate("address => import(address).then(() => {})", address)

    table.play({"type": "close", "card": table.catch_up()["you"]["drawn"]})
    once_shown(page, len(moments[:2]))
    table.catch_up()
    assert [text for _, text in once_shown(page, len(moments))] == moments

    wait_for(lambda: (view := match.view(me))["you"]["seen"] == view["version"])
    table.open()
    expect(table["#ending-title"]).to_have_text("You win!")
    page.wait_for_load_state("networkidle")
    assert page.evaluate("shown") == []
