"""From the home page to the table, in real browsers."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import sign_in
from tests.support.callers import PASSWORD, Caller, ok, sign_up, unique_name
from tests.support.games import Match

GAME_ADDRESS = re.compile(r"/games/(\w{8})/")
KINDS_OF_ASKING = ("document", "fetch", "xhr")


def fill_in_sign_up(page, name):
    page.get_by_label("Nombre de jugador").fill(name)
    page.locator("input[name=password]").fill(PASSWORD)
    page.get_by_role("button", name="Crear mi cuenta").click()
    expect(
        page.get_by_role("link", name=f"Mi cuenta: {name}", include_hidden=True)
    ).to_be_attached()


def signed_up(page, stem):
    page.goto("/signup/")
    fill_in_sign_up(page, name := unique_name(stem))
    return name


def at_the_table(page):
    expect(page.locator("#hand .held")).to_have_count(7)
    return GAME_ADDRESS.search(page.url)[1]


def nonces(page):
    return page.evaluate("JSON.parse(localStorage['chinchon.nonces'])")


def nonces_used(caller, game_id):
    return ok(caller.get(f"games/{game_id}/events/"))["results"][0]["nonces"]


def test_two_people_sign_up_meet_in_the_live_lobby_and_reach_the_table(new_page, server):
    ana, luis = new_page(), new_page(phone=False)
    name = signed_up(ana, "Ana")
    signed_up(luis, "Luis")
    luis.get_by_role("link", name="Más", exact=True).click()
    luis.get_by_role("link", name="Partidas abiertas").click()
    expect(luis.get_by_role("heading", name="Partidas abiertas")).to_be_visible()

    ana.get_by_role("link", name="Nueva partida").click()
    ana.get_by_role("radio", name="Cualquiera").check()
    ana.get_by_text("Más opciones").click()
    ana.get_by_role("radio", name="A 100 puntos Una mano").check()
    expect(ana.locator(".length")).to_contain_text("6 semanas")
    ana.get_by_label("Corta").check()
    expect(ana.locator(".length")).to_contain_text("2 semanas")
    # With the usual turns it would be a quick match, which any waiting game could answer.
    ana.locator("[name=turn_seconds]").select_option("259200")
    ana.get_by_role("button", name="Jugar").click()
    expect(ana.get_by_role("heading", name="Falta 1 jugador")).to_be_visible()

    row = luis.locator(".open-table", has_text=name)
    expect(row).to_contain_text("3 manos")
    row.get_by_role("button", name="Sentarme").click()
    game_id = at_the_table(luis)
    assert at_the_table(ana) == game_id
    assert nonces_used(Caller(server=server), game_id) == nonces(ana) + nonces(luis)


def test_a_first_game_takes_two_taps_and_no_scrolling(new_page, server):
    page = new_page()
    sign_in(page, sign_up(server, language="es"))
    page.goto("/")
    for role, name in (("link", "Nueva partida"), ("button", "Jugar")):
        control = page.get_by_role(role, name=name, exact=True)
        expect(control).to_be_in_viewport(ratio=1)
        control.tap()
    at_the_table(page)


@pytest.mark.parametrize("address", ["/", "/lobby/"])
def test_a_table_appears_changes_and_goes_with_no_request(new_page, server, address):
    page, (host, second, third), asked = new_page(), (sign_up(server) for _ in range(3)), []
    page.clock.install()
    page.on("request", lambda sent: sent.resource_type in KINDS_OF_ASKING and asked.append(sent))
    page.goto(address)
    match = Match(host, seats=3)
    row = page.locator(f".open-table[data-game='{match.id}']")
    expect(row).to_contain_text(host.username)
    row.get_by_role("button").focus()
    ok(second.post(f"{match.path}join/"))
    expect(row).to_contain_text(second.username)
    expect(row.get_by_role("button")).to_be_focused()
    page.context.set_offline(True)
    ok(third.post(f"{match.path}join/"))
    page.clock.fast_forward("02:00")
    page.context.set_offline(False)
    expect(row).to_have_count(0)
    expect(page.locator(f".to-watch [data-game='{match.id}']")).to_be_attached()
    assert [sent.url for sent in asked] == [page.url]


def test_my_games_follows_what_others_do_and_catches_up_with_no_polling(new_page, server):
    page, (me, second, third) = new_page(), (sign_up(server) for _ in range(3))
    match = Match(me, seats=4)
    sign_in(page, me)
    page.goto("/games/")
    row = page.locator(f".my-game[data-game='{match.id}']")
    expect(row).to_contain_text("Waiting for 3")
    ok(second.post(f"{match.path}join/"))
    expect(row).to_contain_text("Waiting for 2")
    page.context.set_offline(True)
    ok(third.post(f"{match.path}join/"))
    page.context.set_offline(False)
    expect(row).to_contain_text("Waiting for 1")
    expect(page.locator("[data-poll]")).to_have_count(0)


def test_a_quick_match_lists_who_else_waits_as_they_come_and_go(new_page, own_server):
    """On the shared server, a quick match could join a game that another test left open."""
    page, me, other = new_page(site=own_server), sign_up(own_server), sign_up(own_server)
    sign_in(page, me)
    mine = me.post("quick-match/", {"pace": "live"}).json()["id"]
    page.goto(f"/games/{mine}/")
    theirs = other.post("quick-match/", {"pace": "correspondence"}).json()["id"]
    expect(page.locator("#others")).to_contain_text(other.username)
    ok(other.post(f"games/{theirs}/leave/"))
    expect(page.locator("#others")).not_to_contain_text(other.username)
    ok(me.post(f"games/{mine}/leave/"))


def test_an_invitation_survives_signing_up(new_page, server):
    host = sign_up(server)
    match, friend = Match(host, seats=2, private=True, rated=True), new_page()
    friend.goto(f"/games/{match.id}/?invite={match.invite}")
    friend.get_by_role("main").get_by_role("link", name="Entrar").click()
    friend.get_by_role("link", name="Crear una cuenta").click()
    fill_in_sign_up(friend, name := unique_name("Íñigo"))
    friend.get_by_role("button", name="Sentarme").click()
    assert at_the_table(friend) == match.id
    assert match.view()["players"][1]["username"] == name


def test_a_copied_invitation_seats_a_guest_and_a_bot_fills_the_table(new_page):
    host = new_page(permissions=["clipboard-read", "clipboard-write"])
    host.goto("/")
    host.get_by_role("link", name="Jugar con gente").click()
    host.locator("#nickname").fill("Pepe")
    host.get_by_text("Más opciones").click()
    host.get_by_role("radio", name="3", exact=True).check()
    host.get_by_role("radio", name="A 100 puntos Una mano").check()
    host.get_by_role("button", name="Jugar").click()
    host.get_by_role("button", name="Copiar el enlace").click()
    expect(host.get_by_role("button", name="Copiado")).to_be_visible()

    friend = new_page()
    friend.goto(host.evaluate("navigator.clipboard.readText()"))
    friend.get_by_role("button", name="Sentarme como invitado").click()
    expect(host.get_by_role("heading", name="Falta 1 jugador")).to_be_visible()
    host.get_by_role("button", name="Fácil").click()
    assert at_the_table(friend) == at_the_table(host)


def test_the_waiting_room_follows_its_controls_and_a_guests_new_name(new_page, server):
    host, rival, page = sign_up(server), sign_up(server), new_page()
    game_id = ok(host.post("challenges/", {"username": rival.username, "seats": 3}), 201)["id"]
    guest = Caller(ok(Caller(server=server).post("guests/"), 201)["token"], server=server)
    sign_in(page, host)
    page.goto(f"/games/{game_id}/")
    expect(page.get_by_role("button", name="Easy")).to_be_visible()
    ok(guest.post(f"games/{game_id}/join/"))
    expect(page.get_by_role("button", name="Easy")).to_have_count(0)
    name = unique_name("Eva")
    assert guest.post("me/upgrade/", {"username": name, "password": PASSWORD}).is_success
    expect(page.locator(".chairs")).to_contain_text(name)
    ok(guest.post(f"games/{game_id}/leave/"))
    expect(page.get_by_role("button", name="Copy the link")).to_be_visible()
    ok(rival.post(f"challenges/{game_id}/accept/"))
    expect(page.get_by_role("button", name="Call the game off")).to_be_visible()


def test_a_double_tap_starts_one_game_as_a_guest_and_signing_up_keeps_it(new_page):
    page, posts = new_page(), []
    page.on("request", lambda sent: sent.url.endswith("/games/bot/") and posts.append(sent))
    page.goto("/")
    page.get_by_role("button", name="Jugar ya contra un bot").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 5); }"
    )
    game_id = at_the_table(page)
    assert len(posts) == 1
    page.goto("/games/")
    page.get_by_role("link", name="Crea una cuenta y conserva tus partidas").click()
    fill_in_sign_up(page, unique_name("Eva"))
    expect(page.locator(".my-game")).to_have_count(1)
    page.locator(".my-game a").click()
    assert at_the_table(page) == game_id


def test_a_page_from_before_becoming_a_guest_still_starts_a_game(new_page):
    old_tab = new_page()
    old_tab.goto("/")
    other_tab = old_tab.context.new_page()
    other_tab.goto("/")
    games = set()
    for tab in (other_tab, old_tab):
        tab.get_by_role("button", name="Jugar ya contra un bot").click()
        games.add(at_the_table(tab))
    assert len(games) == 2


def test_my_games_shows_my_turn_as_it_comes_and_counts_down(new_page, server):
    match = Match(sign_up(server), sign_up(server), turn_seconds=900)
    page = new_page(language="en")
    sign_in(page, match.off_turn)
    page.goto("/games/")
    expect(page.get_by_role("heading", name="Waiting for the others")).to_be_visible()
    match.play_turn()
    expect(page.locator(".my-turn .clock")).to_contain_text(re.compile(r"\d+:\d\d"))


def test_someone_looking_at_a_table_sees_it_close(new_page, server):
    host, page = sign_up(server), new_page()
    match = Match(host, seats=2, private=True)
    page.goto(f"/games/{match.id}/?invite={match.invite}")
    ok(host.post(f"{match.path}leave/"))
    expect(page.get_by_text("Todos se fueron")).to_be_visible()


def test_the_theme_follows_the_phone_until_one_is_chosen(new_page):
    page = new_page(color_scheme="dark")
    page.goto("/rules/")
    expect(page.locator("main")).to_have_css("background-color", "rgb(20, 26, 23)")
    page.get_by_text("Idioma y colores").click()
    page.get_by_role("button", name="Claro").click()
    expect(page.locator("main")).to_have_css("background-color", "rgb(250, 246, 236)")
    page.get_by_text("Idioma y colores").click()
    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("heading", name="How to play")).to_be_visible()


def test_no_page_scrolls_sideways_or_has_a_small_control_even_with_long_names(new_page, server):
    wide, other = (sign_up(server, unique_name("W" * 12)) for _ in range(2))
    Match(wide, other, bots=["easy", "easy"])
    waiting = Match(wide, other, seats=4, preset="rioplatense", on_timeout="forfeit", rated=True)
    small_controls = """[...document.querySelectorAll("a, button, select, summary")]
        .filter(control => !control.closest("p") && control.checkVisibility())
        .filter(control => control.offsetHeight < 44).map(control => control.outerHTML)"""
    page = new_page()
    for caller in (None, wide):
        if caller:
            sign_in(page, caller)
        for address in ("/", "/lobby/", "/games/", "/games/new/", f"/games/{waiting.id}/"):
            page.goto(address)
            assert page.evaluate("document.documentElement.scrollWidth") == 360, address
            assert page.evaluate(small_controls) == [], address
