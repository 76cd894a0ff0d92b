import pytest
from playwright.sync_api import expect

from tests.browser.table import TablePage, my_turn_with_a_bot, sign_in
from tests.support.callers import ok, sign_up
from tests.support.games import Match


@pytest.fixture
def pair(server):
    """The first speaks Spanish and the second English."""
    ana, luis = sign_up(server), sign_up(server)
    ok(ana.patch("me/", {"language": "es"}))
    return ana, luis


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def playing(page):
    """The id of the game in play that the page comes to."""
    expect(page.locator('#felt[data-status="playing"]')).to_be_visible()
    return page.url.split("/")[4]


def test_a_challenge_from_a_profile_arrives_live_and_is_declined_then_accepted(new_page, pair):
    ana, luis = pair
    host, rival = new_page(), new_page(language="en")
    sign_in(host, ana)
    sign_in(rival, luis)
    rival.goto("/games/")

    def send():
        host.goto(f"/players/{luis.username}/")
        host.get_by_role("link", name=f"Invitar a {luis.username}").click()
        button(host, "Enviar la invitación").click()
        expect(host.get_by_role("heading", name=f"Esperando a {luis.username}")).to_be_visible()
        expect(rival.get_by_text(f"{ana.username} invites you to play")).to_be_visible()

    send()
    button(rival, "No, thanks").click()
    expect(host.get_by_text(f"{luis.username} rechazó la partida.")).to_be_visible()
    send()
    button(rival, "Accept").click()
    game = playing(rival)
    assert playing(host) in ok(luis.get(f"games/{game}/"))["series"]["games"]
    started = luis.read_all(f"games/{game}/events/")[0]
    assert [len(nonce) for nonce in started["nonces"]] == [32, 32]


def test_a_rated_game_shows_its_rating_and_a_rematch_takes_both_to_one_table(new_page, pair):
    match = Match(*pair, rated=True)
    ana = TablePage(new_page(), match, pair[0]).page
    luis = TablePage(new_page(phone=False, language="en"), match, pair[1]).page
    match.resign(pair[1])
    [change] = [row for row in pair[1].read_all(f"{match.path}ratings/") if row["seat"] == 1]
    expect(luis.locator("#rating-change")).to_contain_text(f"Your rating: {change['after']}")
    link = luis.locator("#ending").get_by_role("link", name=pair[0].username)
    expect(link).to_have_attribute("href", f"/players/{pair[0].username}/")

    button(ana, "Revancha").click()
    expect(luis.get_by_text(f"{pair[0].username} wants a rematch.")).to_be_visible()
    button(luis, "No, thanks").click()
    expect(ana.get_by_text(f"{pair[1].username} rechazó la revancha.")).to_be_visible()
    button(luis, "Rematch").click()
    button(ana, "Aceptar").click()
    assert playing(ana) == playing(luis) != match.id


def test_a_rematch_with_a_bot_starts_at_once(new_page, server):
    match, me = my_turn_with_a_bot(server)
    match.resign(me)
    table = TablePage(new_page(language="en"), match, me)
    table.catch_up()
    page = table.page
    button(page, "Rematch").click()
    assert playing(page) != match.id
    expect(page.locator("#chat-open")).to_be_hidden()


def test_chat_between_a_phone_and_a_desktop(new_page, pair):
    ok(pair[1].patch("me/", {"display_name": "Pili"}))
    match = Match(*pair)
    phone = TablePage(new_page(), match, pair[0]).page
    desktop = TablePage(new_page(phone=False, language="en"), match, pair[1]).page
    text = "<script>alert(1)</script> =1+1 " + "a" * 80
    desktop.get_by_label("Your message").fill(text)
    desktop.keyboard.press("Enter")
    expect(button(phone, "Chat, 1 mensaje sin leer")).to_be_visible()
    phone.reload()
    button(phone, "Chat, 1 mensaje sin leer").click()
    log = phone.get_by_role("log", name="Chat")
    expect(log.locator("bdi")).to_have_text([text])
    assert log.evaluate("log => log.scrollWidth <= log.clientWidth")
    phone.get_by_label("Tu mensaje").fill("¡Suerte!")
    button(phone, "Enviar").click()
    expect(desktop.locator("#chat-log bdi")).to_have_text([text, "¡Suerte!"])

    button(phone, "Silenciar o denunciar").click()
    button(phone, "Denunciar").click()
    button(phone, "No, dejarlo").click()
    expect(phone.locator("#chat-status")).to_be_empty()
    button(phone, f"Silenciar a Pili ({pair[1].username})").click()
    expect(log.locator("bdi")).to_have_text(["¡Suerte!"])
    button(phone, "Denunciar el mensaje").click()
    expect(phone.locator("#chat-status bdi")).to_have_text(text)
    assert ok(pair[0].get("me/export/"))["reports"] == []
    button(phone, "Sí, denunciarlo").click()
    expect(phone.get_by_text("Un moderador leerá este mensaje")).to_be_visible()
    assert [report["quote"] for report in ok(pair[0].get("me/export/"))["reports"]] == [text]
    button(phone, f"Dejar de silenciar a Pili ({pair[1].username})").click()
    expect(log.locator("bdi")).to_have_count(2)
    button(phone, "Volver a la partida").click()
    expect(button(phone, "Chat")).to_be_focused()


def test_people_talk_while_their_table_fills(new_page, pair):
    match, page = Match(*pair, seats=3), new_page()
    sign_in(page, pair[0])
    page.goto(f"/games/{match.id}/")
    page.get_by_label("Tu mensaje").fill("¿Quién falta?")
    button(page, "Enviar").click()
    expect(page.locator("#chat-log bdi")).to_have_count(1)
    ok(pair[1].post(f"{match.path}chat/", {"text": "Un bot"}), 201)
    expect(page.locator("#chat-log bdi")).to_have_text(["¿Quién falta?", "Un bot"])
    ok(pair[1].post(f"{match.path}bots/", {"bots": ["easy"]}))
    assert playing(page) == match.id


def test_a_rematch_with_a_relative_is_two_taps_from_the_home_page(new_page, pair):
    Match(*pair, private=True).resign(pair[1])
    page = new_page()
    sign_in(page, pair[0])
    page.goto("/")
    page.get_by_role("link", name="Amigos").tap()
    expect(page.locator("#friends")).to_contain_text("Ganas 1 a 0")
    button(page, "Jugar").tap()
    expect(page.locator("#leave")).to_be_visible()
    assert len(pair[1].read_all("challenges/")) == 1


def test_a_waiting_players_unique_name_is_not_cut_off(new_page, pair):
    ana, page = pair[0], new_page()
    ok(ana.patch("me/", {"display_name": "Mari Carmen"}))
    match = Match(ana, seats=2)
    sign_in(page, ana)
    page.goto(f"/games/{match.id}/")
    name = page.locator(".chairs small.short-name")
    expect(name).to_be_visible()
    assert name.evaluate("name => name.scrollHeight <= name.clientHeight + 1")
