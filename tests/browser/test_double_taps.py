"""Two taps 200 ms apart, whether the answer to the first comes before the second or after it."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.table import TablePage, my_turn_with_a_bot, sign_in
from tests.browser.taps import double_tap, middle_of, tap_at
from tests.games.scorepad.helpers import Keeper
from tests.support.callers import PASSWORD, ok, sign_up, unique_name
from tests.support.games import DRAW, Match

# Whatever hears a click on this page.
SPY = "addEventListener('click', () => (window.clicks = (window.clicks ?? 0) + 1))"
# A spot that has changed ignores taps for up to a second: the slower the site, the longer.
DEAF_MS = 1500


@pytest.fixture
def page(new_page):
    page = new_page(double_taps=True)
    page.add_init_script(SPY)
    page.posts = []
    page.on("request", lambda sent: sent.method == "POST" and page.posts.append(sent.url))
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def test_a_form_is_sent_once_while_its_answer_is_awaited(page):
    name = unique_name()
    page.goto("/signup/")
    page.get_by_label("Nombre de jugador").fill(name)
    page.get_by_label("Contraseña").fill(PASSWORD)
    double_tap(button(page, "Crear mi cuenta"))
    expect(page).to_have_url("/")
    assert (len(page.posts), page.request.get("/api/v1/me/").json()["username"]) == (1, name)


def test_the_second_tap_does_not_land_on_the_next_page(page, server):
    ana = sign_up(server, language="es")
    for name in ("una", "otra"):
        ok(ana.post("me/tokens/", {"name": name}), 201)
    sign_in(page, ana)
    page.goto("/account/tokens/")
    revoked = page.get_by_text("se revocó")
    double_tap(button(page, "Revocar"), lambda: expect(revoked).to_be_visible())
    assert (page.evaluate("window.clicks"), len(ana.read_all("me/tokens/"))) == (None, 2)


def test_the_second_tap_does_not_fall_through_the_pads_dialog(page, server):
    page.goto(f"/scorepad/{Keeper(server=server).key}/")
    page.get_by_role("button", name="Anotar la mano 1").tap()
    for name, points in (("Ana", "1"), ("Luis", "2"), ("Eva", "3")):
        page.get_by_role("textbox", name=name).fill(points)
    page.wait_for_timeout(DEAF_MS)
    dialog = page.locator("#hand")
    double_tap(button(page, "Anotar"), lambda: expect(dialog).to_be_hidden())
    assert (page.evaluate("window.clicks"), len(page.posts)) == (2, 1)
    page.wait_for_timeout(DEAF_MS)
    page.get_by_role("button", name="Anotar la mano 2").tap()
    expect(dialog).to_be_visible()


def test_the_second_tap_does_not_land_in_a_dialog_that_has_just_opened(page, server):
    table = TablePage(page, *my_turn_with_a_bot(server), by="touch")
    double_tap(table["#panel-open"])
    expect(table["#table-panel"]).to_be_visible()
    assert page.evaluate("window.clicks") == 1


def test_the_second_tap_falls_through_none_of_the_tables_dialogs(page, server):
    # Each page is opened sooner than anyone could.
    page.add_init_script("if (location.host) sessionStorage.removeItem('chinchon.last-tap')")
    match = Match(sign_up(server), sign_up(server))
    table = TablePage(page, match, match.off_turn, by="touch")
    assert table["dialog"].count() > 5
    for dialog in table["dialog"].all():
        table.open()
        dialog.evaluate("dialog => dialog.showModal()")
        way_out = dialog.locator("form[method=dialog] button:not([type]), #panel-close").first
        double_tap(way_out, lambda: expect(table["dialog[open]"]).to_have_count(0))
        assert page.evaluate("window.clicks") == 1, dialog.get_attribute("id")


def test_resigning_is_sent_once(page, server):
    table = TablePage(page, *my_turn_with_a_bot(server), by="touch")
    page.posts.clear()
    table["#resign-sheet"].evaluate("dialog => dialog.showModal()")
    double_tap(table["#resign-confirm"])
    expect(table["#ending"]).to_be_visible()
    assert (page.evaluate("window.clicks"), len(page.posts)) == (1, 1)


def test_a_button_that_stays_takes_both_taps(page):
    page.goto("/login/")
    double_tap(button(page, "Mostrar"))
    expect(page.get_by_label("Contraseña")).to_have_attribute("type", "password")
    assert page.evaluate("window.clicks") == 2


def test_what_takes_a_buttons_place_is_not_pressed(page, server):
    match = Match(sign_up(server), sign_up(server))
    table = TablePage(page, match, match.on_turn, by="touch")
    table["#table-panel"].evaluate("dialog => dialog.showModal()")
    unblock = table["[data-rival] button"].last
    double_tap(table["[value=block]"], lambda: expect(unblock).to_be_visible())
    assert (page.evaluate("window.clicks"), len(table.caller.read_all("me/blocked/"))) == (1, 1)


def about_to_discard(page, server):
    # A live game has no reminder button, so the switch comes where Discard was.
    match = Match(sign_up(server), sign_up(server), turn_seconds=600)
    drawn = ok(match.move(match.on_turn, DRAW), 201)["you"]["drawn"]
    table = TablePage(page, match, match.on_turn, by="touch")
    table.catch_up()
    return table, table.card(drawn)


def test_a_double_tap_leaves_a_card_chosen(page, server):
    table, card = about_to_discard(page, server)
    double_tap(card, lambda: expect(card).to_have_attribute("aria-pressed", "true"))
    expect(table["#throw"]).to_be_enabled()
    assert page.evaluate("window.clicks") == 1


@pytest.mark.parametrize("lag", [0, 1.5])
def test_a_second_tap_on_discard_does_not_give_orders(page, server, lag):
    """With a lag, the player taps again just after the switch has come."""
    table, card = about_to_discard(page, server)
    card.press("Enter")
    held, switch = [], table["#orders-switch"]
    page.route("**/moves/", lambda route: held.append(route))
    spot = middle_of(table["#throw"])
    tap_at(page, spot, start := time.time())
    while not held:  # Playwright calls a route's handler only while it is itself being called.
        page.wait_for_timeout(10)
    page.wait_for_timeout(1000 * lag)
    expect(switch).to_be_hidden()
    answered = time.time()
    held[0].continue_()
    expect(switch).to_be_visible()
    assert switch.evaluate("(it, {x, y}) => it.contains(document.elementFromPoint(x, y))", spot)
    tap_at(page, spot, answered + 0.8 if lag else start + 0.2)
    assert page.evaluate("window.clicks") == 2  # The key's, and the first tap's.

    page.wait_for_timeout(DEAF_MS)
    tap_at(page, spot, time.time())
    expect(switch).to_be_checked()


def test_a_double_tap_turns_one_page_of_the_guide(page, server):
    match, me = my_turn_with_a_bot(server)
    table = TablePage(page, match, me, by="touch", query="?guide=1")
    double_tap(table["#guide-next"])
    expect(table["#guide-text"]).to_contain_text("A run is")
    assert page.evaluate("window.clicks") == 1
