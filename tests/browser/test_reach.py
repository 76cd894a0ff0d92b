"""Reaching a slow player: the question, a guest's link, the reminder and more time."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import TablePage
from tests.support import guests
from tests.support.callers import ok, sign_up
from tests.support.games import Match
from tests.support.server import SEEDED, Server

IPHONE_SAFARI = "delete window.PushManager; navigator.standalone = false"
FITS = "felt => felt.scrollHeight <= felt.clientHeight && felt.scrollWidth <= felt.clientWidth"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), SEEDED, CHINCHON_MAIL_DELAY="0") as running:
        yield running


def test_a_guest_is_asked_on_sitting_down_and_comes_back_in_another_browser(server, new_page):
    host, address = sign_up(server), "eva@example.test"
    match = Match(host, seats=2, private=True)
    page = new_page(asks=True)
    page.add_init_script(IPHONE_SAFARI)
    page.goto(f"/{match.path}?invite={match.invite}")
    expect(page.locator("#terms")).to_contain_text("con tres seguidos pierdes la partida")
    page.click("#sit-down")
    sheet = page.get_by_role("dialog", name="¿Te avisamos?")
    expect(sheet.locator("[data-reach-push]")).to_be_hidden()
    sheet.get_by_text("Avisos en un iPhone").click()
    expect(sheet.get_by_text("Añadir a pantalla de inicio")).to_be_visible()
    page.click("#reach-later")
    page.reload()
    expect(page.locator("#felt")).to_have_attribute("data-settled", "true")
    expect(sheet).to_be_hidden()
    hand = sorted(TablePage(page, match).hand)

    page.get_by_role("button", name="Sin avisos").click()
    sheet.locator("[name=email]").fill(address)
    link = guests.next_link(server, address, sheet.locator("[data-reach-mail]").click)
    expect(page.locator("main > .notice")).to_contain_text(address)
    mail_app = new_page()
    mail_app.goto(link)
    code = mail_app.inner_text("#code")
    expect(sheet.locator("[data-reach-code]")).to_be_in_viewport()
    sheet.get_by_label("Código de seis cifras").fill("000000")
    page.keyboard.press("Enter")
    expect(page.locator("[data-field=code]")).to_contain_text("Ese no es el código")
    page.fill("[name=code]", f"{code[:3]} {code[3:]}")
    page.click("[data-reach-code]")
    expect(page.locator("#felt")).to_be_visible()
    expect(page.locator("#reach-open")).to_have_count(0)

    elsewhere = new_page()
    guests.come_back(elsewhere, server, address, f"/{match.path}")
    assert sorted(TablePage(elsewhere, match).hand) == hand

    third = new_page(phone=False)
    guests.follow(third, guests.next_link(server, address, lambda: match.resign(host)))
    expect(third.locator("#ending.won")).to_be_visible()


def test_the_waiting_room_asks_and_my_games_says_so_until_it_is_answered(server, new_page):
    match, page = Match(sign_up(server), seats=3), new_page()
    page.goto(f"/{match.path}")
    page.click("#sit-down")
    expect(page.locator("#reach")).to_contain_text("¿Te avisamos?")
    page.goto("/games/")
    expect(page.locator("[data-unreachable]")).to_be_visible()
    guests.give_address(page, server, "luis@example.test")
    expect(page.locator("[data-unreachable]")).to_have_count(0)


@pytest.mark.parametrize("seats", [2, 4])
def test_the_one_who_waits_reminds_the_rival_and_gives_time(server, new_page, seats):
    match = Match(*(sign_up(server, language="es") for _ in range(seats)))
    rival, page = match.on_turn, new_page()
    table = TablePage(page, match, match.off_turn, by="touch")
    assert table.felt.evaluate(FITS)
    line = f"{rival.username}, te toca en nuestra partida de chinchón."
    link = f"{server.url}/{match.path}?mine"

    page.evaluate("() => { navigator.share = async (data) => { window.shared = data; }; }")
    table[".actions [data-remind]"].tap()
    assert page.evaluate("shared") == {"text": line, "url": link}
    page.evaluate("navigator.share = undefined")
    table[".actions [data-remind]"].tap()
    expect(table["#remind-text"]).to_have_value(f"{line} {link}")
    table["#remind-sheet form button"].tap()

    table.open_menu()
    table["#give-time"].tap()
    expect(table["#time-given"]).to_contain_text("ya tiene más tiempo")
    expect(table.felt.locator("[data-clock]:visible")).to_contain_text("47")
    assert ok(rival.get("notifications/"))["results"][-1]["type"] == "more_time"

    while match.on_turn is not table.caller:
        match.play_turn()
    expect(table["#while-waiting"]).to_be_hidden()
