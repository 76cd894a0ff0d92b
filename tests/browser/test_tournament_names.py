"""A spreadsheet's rows become a tournament's players, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import expect_usable
from tests.browser.table import sign_in
from tests.games.tournaments.helpers import Cup
from tests.support.callers import sign_up
from tests.support.server import wait_for

ROWS = """Rosa,Gil,Teruel,rosa@example.test
Wenceslao,Maldonado Echevarría,Soria,600111222
Luiz,Mora,Teruel,
Eva,Sanz,Soria,"""


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).tap()


@pytest.mark.parametrize("script", [True, False])
def test_names_are_checked_then_corrected_and_a_latecomer_is_added(new_page, server, script):
    page = new_page(java_script_enabled=script)
    look = expect_usable if script else lambda page: None
    sign_in(page, sign_up(server, language="es"))
    page.goto("/tournaments/new/?where=room")
    page.get_by_label("Nombre del torneo").fill("San Roque")
    page.get_by_label("Nombres de los jugadores").fill(ROWS)
    page.get_by_role("radio", name="Suizo").check()
    press(page, "Crear el torneo")
    press(page, "Volver a mi lista")
    expect(page.get_by_label("Nombres de los jugadores")).to_have_value(ROWS)
    press(page, "Crear el torneo")
    expect(page.locator("[data-doubt]")).to_contain_text("Rosa, Gil, Teruel")
    look(page)
    page.get_by_label("Teruel · Soria").uncheck()
    press(page, "Leer la lista otra vez")
    page.get_by_label("1", exact=True).fill("Rosa Gil Mora")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.get_by_label("1", exact=True)).to_have_value("Rosa Gil Mora")
    press(page, "Crear el torneo")
    names = ["Rosa Gil Mora", "Wenceslao Maldonado Echevarría", "Luiz Mora", "Eva Sanz"]
    expect(page.locator("#entrants .names")).to_have_text(names)
    home = page.url
    press(page, "Empezar el torneo")

    page.goto(f"{home}manage/")
    page.get_by_text("Luiz Mora").tap()
    look(page)
    page.get_by_role("link", name="Corregir el nombre").tap()
    page.get_by_label("Nombre", exact=True).fill("Luis Mora")
    press(page, "Guardar el nombre")
    page.get_by_label("Nombres de los jugadores").fill("Lola")
    press(page, "Revisar los nombres")
    press(page, "Añadir")
    expect(page.locator("#round")).to_contain_text("Luis Mora")
    expect(page.locator("#standings")).to_contain_text("Lola")


def test_a_guest_comes_late_to_a_swiss_by_its_link(new_page, server):
    players = [sign_up(server) for _ in range(2)]
    cup = Cup("swiss", players, players[0], private=True, rounds=2).start()
    [table], page = wait_for(cup.open_tables), new_page()
    page.goto(f"{cup.page}?invite={cup.invite}")
    expect(page.locator("#mine")).to_contain_text("juega desde la próxima ronda")
    page.get_by_label("¿Cómo te llaman?").fill("Lola")
    expect_usable(page)
    press(page, "Inscribirme en el torneo")
    expect(page.locator("#enter")).to_have_count(0)
    cup.play(table)
    expect(page.locator("#round h2")).to_have_text("Ronda 2")
    expect(page.locator("#round")).to_contain_text("Lola")
