"""From one game to the next with no page load, and what a slow or lost connection shows."""

import re

from playwright.sync_api import expect

from tests.browser.table import TablePage
from tests.support.callers import ok, sign_up
from tests.support.games import Match
from tests.support.server import Server, wait_for

STANDALONE = """const ask = matchMedia;
window.matchMedia = (query) => ask(query.includes("standalone") ? "all" : query);"""


def two_waiting_games(server, page):
    """The table of the first, where my turn is played, and the second."""
    me = sign_up(server)
    here, other = (Match(me, sign_up(server), turn_seconds=s) for s in (3600, 86400))
    for match in (here, other):
        match.play_until(lambda view: view["turn"] == 0)
        ok(match.players[1].post(f"{match.path}chat/", {"text": f"at {match.id}"}), 201)
    table = TablePage(page, here, me, by="touch")
    table.play_move()
    table.play_move()
    return table, other


def listeners(page):
    devtools = page.context.new_cdp_session(page)
    found = []
    for name in ("window", "document"):
        target = devtools.send("Runtime.evaluate", {"expression": name})["result"]["objectId"]
        found += devtools.send("DOMDebugger.getEventListeners", {"objectId": target})["listeners"]
    # The one for the end of loading is left over, but that never comes again.
    return sorted(one["type"] for one in found if one["type"] != "DOMContentLoaded")


def test_the_next_game_takes_the_place_of_this_one_and_back_returns(server, new_page):
    page, sockets, loads = new_page(language="en"), [], []
    page.on("websocket", lambda socket: sockets.append(socket))
    table, other = two_waiting_games(server, page)
    first, link = table.match, page.get_by_role("link", name="Next game")
    expect(link).to_be_visible()
    expect(table["#chat-log"]).to_contain_text(first.id)
    before, former_sockets = listeners(page), list(sockets)
    page.on("domcontentloaded", lambda page: loads.append(page.url))

    link.tap()
    expect(table.felt).to_have_attribute("data-game", other.id)
    expect(page).to_have_url(re.compile(other.id))
    expect(page).to_have_title(re.compile(other.players[1].username))
    expect(table["#chat-log bdi"]).to_have_text([f"at {other.id}"])
    assert first.id not in page.content()
    assert first.players[1].username not in page.content()
    wait_for(lambda: page.title() and all(socket.is_closed() for socket in former_sockets))
    wait_for(lambda: listeners(page) == before)

    first.pass_turn()
    table.match = other
    table.play_move()
    table.play_move()
    assert sorted(table.hand) == sorted(other.view(table.caller)["you"]["hand"])
    table["#orders-switch"].tap()
    wait_for(lambda: other.view(table.caller)["you"]["orders"])
    assert first.view(table.caller)["you"]["orders"] is None
    expect(link).to_have_attribute("href", f"/games/{first.id}/")

    page.go_back()
    expect(table.felt).to_have_attribute("data-game", first.id)
    expect(table.felt).to_have_attribute("data-step", "draw")
    assert loads == []


def test_a_slow_and_then_lost_way_to_the_next_game_is_explained(server, new_page):
    page, held = new_page(language="en"), []
    table, other = two_waiting_games(server, page)
    page.route(f"**/games/{other.id}/", lambda route: held.append(route), times=1)
    link = page.get_by_role("link", name="Next game")
    link.tap()
    expect(table["#link-lost"]).to_have_text("The connection is slow. Opening the game…")
    held[0].abort()
    expect(table["#problem"]).to_contain_text("The server cannot be reached")
    expect(page).to_have_url(re.compile(table.match.id))
    page.errors.clear()

    page.route("**/moves/", lambda route: held.append(route))
    link.tap()
    expect(table.felt).to_have_attribute("data-game", other.id)
    table["#stock"].tap()
    expect(table["#link-lost"]).to_have_text("The connection is slow. Sending your move…")
    held[1].continue_()
    expect(table["#link-lost"]).to_be_empty()


def test_the_installed_site_has_its_own_page_when_offline_and_stores_none(tmp_path, new_page):
    with Server(tmp_path) as own_server:
        page = new_page(site=own_server)
        page.add_init_script(STANDALONE)
        page.goto("/rules/")
        wait_for(
            lambda: (
                page.evaluate("navigator.serviceWorker.ready.then((one) => one.active.state)")
                == "activated"
            )
        )
        page.goto("/")
        expect(page.get_by_role("navigation").first).to_be_visible()
        assert page.evaluate("caches.keys()") == []
        own_server.stop()
        page.goto("/games/")
        expect(page.get_by_role("heading")).to_have_text("Sin conexión")
        own_server.start()
        page.get_by_role("link", name="Reintentar").click()
        expect(page.get_by_role("navigation").first).to_be_visible()
        page.errors.clear()
