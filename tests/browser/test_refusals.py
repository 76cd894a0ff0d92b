"""A form that is refused, or has expired, says so in sight and keeps what was typed."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.new_game import unfold_new_game
from tests.browser.table import sign_in
from tests.browser.test_accounts import press
from tests.support.callers import PASSWORD, ok, sign_up, unique_name

NAME, REFUSED_NAME = "#nickname", "Pepe (el del bar)"
FIELDS = """() => [...new FormData(document.querySelector("main form[method=post]"))]
    .filter(([name]) => !/csrf|nonce/.test(name))"""


def send(page):
    with page.expect_navigation():
        page.locator(NAME).press("Enter")


@pytest.mark.parametrize("place", ["seat", "club", "tournament", "table", "contest"])
def test_a_refused_name_stays_in_its_field(new_page, server, place):
    host, page = sign_up(server), new_page()
    if place == "seat":
        page.goto(f"/games/{ok(host.post('games/', {'seats': 2}), 201)['id']}/")
    elif place == "club":
        club = ok(host.post("clubs/", {"name": unique_name()}), 201)
        page.goto(f"/clubs/{club['id']}/?invite={club['invite']}")
    elif place == "tournament":
        cup = ok(host.post("tournaments/", {"name": "Copa", "format": "knockout"}), 201)
        page.goto(f"/tournaments/{cup['id']}/")
    elif place == "table":
        unfold_new_game(page, "friends")
    else:
        page.goto(reverse("new-contest"))
    page.locator(NAME).fill(REFUSED_NAME)
    send(page)
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.locator(NAME)).to_have_value(REFUSED_NAME)
    page.locator(NAME).fill("Pepe")
    send(page)
    assert page.request.get("/api/v1/me/").json()["display_name"] == "Pepe"


def test_an_expired_form_comes_back_as_it_was_and_can_be_sent(new_page):
    page = new_page()
    unfold_new_game(page, "friends")
    page.locator("[data-preset]").last.check(force=True)
    page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
    page.locator("[data-rule=deck] select").select_option(index=1)
    page.locator("[name=title]").fill("La del jueves")
    page.locator(NAME).fill("Pepe")
    typed = page.evaluate(FIELDS)
    page.context.clear_cookies()
    send(page)
    expect(page.get_by_text("La página había caducado")).to_be_in_viewport()
    assert page.evaluate(FIELDS) == typed
    expect(page.locator("[name=title]")).to_be_visible()
    send(page)
    expect(page.get_by_role("heading", level=1)).to_contain_text("La del jueves")


def test_an_expired_form_can_be_reloaded_and_no_password_is_stored(new_page, server):
    ana, page = sign_up(server), new_page()
    page.goto("/login/")
    page.get_by_label("Nombre o correo").fill(ana.username)
    page.get_by_label("Contraseña").fill(PASSWORD)
    press(page, "Mostrar")
    page.evaluate("onpagehide = () => (localStorage.copy = JSON.stringify(sessionStorage)); null")
    page.context.clear_cookies()
    press(page, "Entrar")
    expect(page.get_by_role("alert")).to_contain_text("caducado")
    expect(page.get_by_label("Nombre o correo")).to_have_value(ana.username)
    stored = page.evaluate("localStorage.copy")
    assert ana.username in stored
    assert PASSWORD not in stored
    assert page.reload().status == 200
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_refusal_below_the_fold_comes_into_view(new_page, server):
    page = new_page(viewport={"width": 360, "height": 400})
    sign_in(page, sign_up(server, language="es"))
    page.goto("/account/apps/")
    page.get_by_label("Nombre de la aplicación").fill("Mesa camilla")
    page.get_by_label("Direcciones de vuelta").fill("no es una dirección")
    press(page, "Registrar la aplicación")
    expect(page.locator(".errorlist")).to_be_in_viewport()
    expect(page.get_by_label("Direcciones de vuelta")).to_be_focused()
    assert page.evaluate("scrollY") > 0
