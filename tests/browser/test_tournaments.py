"""Two whole tournaments, on a phone."""

import re

from playwright.sync_api import expect

from tests.browser import checks
from tests.browser.table import sign_in
from tests.games.tournaments.helpers import Cup
from tests.support.callers import Caller, ok, sign_up
from tests.support.server import wait_for

TWELVE = """Jugadores:
1. Carmen
2. Paco
3) María José

4. Lola
5.- Juan Antonio
6. Íñigo
7. Conchi
8. Manolo
9. Pilar
10. Wenceslao Maldonado Echevarría
11. Rosa
12. paco"""


def guest_called(server, name):
    guest = ok(Caller(server=server).post("guests/"), 201)
    caller = Caller(guest["token"], guest["username"], server)
    ok(caller.patch("me/", {"display_name": name}))
    return caller


def tables_of(organiser, path, number):
    """Those of a round, once all have opened."""

    def opened():
        rows = [one for one in organiser.read_all(f"{path}pairings/") if one["round"] == number]
        tables = [one for one in rows if one["result"] != "bye"]
        return all(one["game"] or one["pad"] for one in tables) and tables

    return wait_for(opened, 60)


def create(page, organiser, name):
    ok(organiser.patch("me/", {"language": "es"}))
    sign_in(page, organiser)
    page.goto("/tournaments/")
    page.get_by_role("link", name="Organizar un torneo").tap()
    page.get_by_label("Nombre del torneo").fill(name)


def test_a_knock_out_of_seven_from_creation_to_champion(new_page, server):
    page, organiser = new_page(), sign_up(server)
    create(page, organiser, "Copa de las fiestas")
    page.get_by_label("¿Cuántos jugadores esperas?").fill("7")
    expect(page.locator(".length")).to_contain_text("3 rondas · 6 partidas")
    page.get_by_role("radio", name="Tradicional").check()
    expect(page.locator(".length")).to_contain_text("a tres manos, se quedaría en")
    page.get_by_role("radio", name="Partida corta").check()
    checks.expect_usable(page)
    page.get_by_role("button", name="Crear el torneo").dblclick()
    link = page.locator("#invitation").input_value()
    [cup] = organiser.read_all("tournaments/?mine=true")
    path, invite = f"tournaments/{cup['id']}/", link.partition("invite=")[2]

    lola = new_page()
    lola.goto(link)
    lola.get_by_label("¿Cómo te llaman?").fill("Lola")
    lola.get_by_role("button", name="Inscribirme en el torneo").tap()
    expect(lola.locator("#mine")).to_contain_text("te llevará a tu mesa")
    names = ("Paco", "María José", "Íñigo", "Conchi", "Manolo", "Pilar")
    others = {one.username: one for one in (guest_called(server, name) for name in names)}
    for player in others.values():
        ok(player.post(f"{path}join/", {"invite": invite}))
    expect(page.locator("#entrants li")).to_contain_text(["Lola", *names])
    page.get_by_role("button", name="Empezar el torneo").tap()

    for number in (1, 2, 3):
        for table in tables_of(organiser, path, number):
            losers = [others[name] for name in table["players"] if name in others]
            # Lola is taken to hers from wherever the last round left her.
            if len(losers) == 1:
                expect(lola).to_have_url(re.compile(f"/games/{table['game']}/"))
                lola.wait_for_selector('#felt[data-settled="true"]')
            ok(losers[0].post(f"games/{table['game']}/moves/", {"type": "resign"}), 201)
        if number == 1:
            expect(page.locator("#round h2")).to_have_text("Semifinales")
            checks.expect_usable(page)

    expect(page.locator("#banner .champion")).to_contain_text("Lola")
    expect(page.locator("#bracket .tie")).to_have_count(7)
    lola.get_by_role("link", name="Volver al torneo").tap()
    expect(lola.locator("#standings tbody td:first-child")).to_have_text([*"1233555"])
    checks.expect_usable(lola)
    page.goto(f"/players/{organiser.read_all(f'{path}standings/')[0]['username']}/")
    expect(page.locator("section", has_text="Torneos ganados")).to_contain_text(
        "Copa de las fiestas"
    )


def write_the_last_hand(pad, players):
    pad.get_by_role("button", name="Anotar la mano 3").tap()
    for name, points in zip(players, ("3", "8", "12", "25"), strict=True):
        pad.get_by_role("textbox", name=name, exact=True).fill(points)
    pad.get_by_role("button", name="Anotar", exact=True).tap()
    expect(pad.locator("#standing")).to_contain_text(players[0])
    pad.get_by_role("link", name="Ver el torneo").tap()
    expect(pad.locator("#standings")).to_contain_text(players[0])


def test_a_swiss_of_twelve_with_real_cards(new_page, server):
    page, organiser = new_page(), sign_up(server)
    create(page, organiser, "Campeonato de San Roque")
    page.get_by_label("Con cartas de verdad").tap()
    page.get_by_label("Nombres de los jugadores").fill(TWELVE)
    page.get_by_text("Suizo", exact=True).tap(force=True)
    page.get_by_label("Jugadores por mesa").select_option("4")
    page.get_by_label("Rondas", exact=True).select_option("2")
    expect(page.locator(".length")).to_contain_text("2 rondas · 6 partidas")
    page.get_by_role("button", name="Crear el torneo").tap()
    expect(page.get_by_role("alert").first).to_contain_text("dos veces en la lista: paco")
    page.get_by_label("12", exact=True).fill("paco Ruiz")
    page.get_by_role("button", name="Crear el torneo").tap()
    expect(page.locator("#entrants li")).to_have_count(12)
    home = page.url
    path = home.removeprefix(f"{server.url}/")

    page.get_by_role("link", name="Carteles de mesa").tap()
    expect(page.locator(".cards .qr")).to_have_count(3)
    code = page.locator(".cards code").first.inner_text()
    checks.expect_usable(page)
    screen = new_page(phone=False)
    sign_in(screen, organiser)
    screen.goto(f"{home}projector/")
    page.goto(home)
    page.get_by_role("button", name="Empezar el torneo").tap()

    phone = new_page()
    for number in (1, 2):
        first, *rest = tables_of(organiser, path, number)
        expect(screen.locator("#screen h2").first).to_have_text(f"Ronda {number}")
        expect(screen.locator(".table-card").first.locator("li")).to_have_text(first["players"])
        phone.goto(code)
        hands = f"scorepads/{first['pad_key']}/hands/"
        for _ in range(2):
            ok(Caller(server=server).post(hands, {"points": [2, 10, 20, 30]}), 201)
        phone.reload()
        write_the_last_hand(phone, first["players"])
        for table in rest:
            page.locator(f"#round a[href$='/tables/{table['id']}/']").tap()
            for place, name in enumerate(table["players"], 1):
                page.get_by_role("group", name=name, exact=True).get_by_label(str(place)).tap()
            checks.expect_usable(page)
            page.get_by_role("button", name="Guardar el resultado").tap()
            page.wait_for_selector("#round")

    expect(screen.locator(".champion")).to_be_visible()
    expect(page.locator("#banner .champion")).to_be_visible()
    points = page.locator("#standings tbody strong").all_inner_texts()
    assert (points[0], sum(map(int, points))) == ("6", 36)
    checks.expect_usable(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Clasificación en CSV").tap()
    assert len(download.value.path().read_text().splitlines()) == 13


def test_a_tables_phone_gets_the_new_pad_when_a_player_is_removed(new_page, server):
    cup = Cup("swiss", 0, sign_up(server), in_person=True, names="Ana, Luis, Eva", seats=3).start()
    [table], phone = wait_for(cup.open_tables), new_page()
    phone.goto(table["table_url"])
    expect(phone.locator("#sheet")).to_contain_text("Luis")
    cup.remove("Luis")
    expect(phone.locator("#sheet")).not_to_contain_text("Luis")
    expect(phone.locator("#sheet")).to_contain_text("Eva")
    phone.errors.clear()  # It may have asked for the pad that has gone.
