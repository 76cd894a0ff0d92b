import pytest
from playwright.sync_api import expect

from tests.browser.table import TablePage, my_turn_with_a_bot, sign_in
from tests.support.accounts import link_in
from tests.support.callers import PASSWORD, Caller, ok, refusal, sign_up, unique_name
from tests.support.games import Match
from tests.support.server import wait_for


def press(page, name):
    page.get_by_role("main").get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("main").get_by_role("link", name=name).click()


def mailed_link(server, address, path):
    def find():
        texts = [file.read_text() for file in (server.data_dir / "mail").glob("*")]
        return next((link_in(text) for text in texts if address in text and path in text), None)

    return wait_for(find)


def test_sign_up_on_the_way_somewhere_then_verify_and_recover_the_password(new_page, server):
    page = new_page(timezone_id="Atlantic/Canary")
    name, email = unique_name("Begoña"), f"{unique_name()}@example.com"
    page.goto("/account/preferences/?invite=a%26b")
    follow(page, "Crear una cuenta")
    page.get_by_label("Nombre de jugador").fill("mi nombre")
    page.get_by_label("Contraseña").fill(PASSWORD)
    press(page, "Mostrar")
    expect(page.get_by_label("Contraseña")).to_have_attribute("type", "text")
    page.get_by_label("Correo").fill(email)
    press(page, "Crear mi cuenta")
    expect(page.get_by_text("Usa solo letras")).to_be_visible()
    page.get_by_label("Nombre de jugador").fill(name)
    press(page, "Crear mi cuenta")
    expect(page).to_have_url("/account/preferences/?invite=a%26b")
    expect(page.get_by_label("Zona horaria")).to_have_value("Atlantic/Canary")

    page.goto(mailed_link(server, email, "/email/"))
    press(page, "Sí, confirmar")
    expect(page.get_by_text("Tu correo está confirmado.")).to_be_visible()
    page.goto("/account/")
    press(page, "Cerrar sesión")

    page.goto("/login/")
    follow(page, "Olvidé mi contraseña")
    page.get_by_label("Correo").fill(email)
    press(page, "Enviarme el enlace")
    page.goto(mailed_link(server, email, "/reset/"))
    page.get_by_label("Contraseña nueva").fill("caballo de copas")
    press(page, "Guardar la contraseña")
    expect(page.get_by_text("Cambiaste tu contraseña.")).to_be_visible()
    assert page.request.get("/api/v1/me/").json()["username"] == name


def test_make_and_revoke_a_token_then_take_my_data_and_leave(new_page, server):
    ana, page = sign_up(server), new_page(phone=False, language="en")
    page.goto("/account/tokens/")
    page.get_by_label("Name or e-mail").fill(ana.username)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    page.get_by_label("What it is for").fill("<b>bot</b>")
    press(page, "Create the token")
    program = Caller(page.locator(".secret").inner_text(), server=server)
    assert ok(program.get("me/"))["username"] == ana.username
    page.goto("/account/tokens/")
    assert program.token not in page.content()
    page.get_by_role("listitem").filter(has_text="<b>bot</b>").get_by_role("button").click()
    expect(page.get_by_text("The token is revoked.")).to_be_visible()
    assert refusal(program.get("me/")) == (401, "not_authenticated")

    follow(page, "Back to my account")
    follow(page, "Delete my account")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert ana.username in download.value.path().read_text()
    page.get_by_label("Your password").fill(PASSWORD)
    press(page, "Delete my account for good")
    expect(page.get_by_text("Your account has been deleted.")).to_be_visible()
    assert refusal(ana.get("me/")) == (401, "not_authenticated")


@pytest.mark.parametrize("private", [False, True])
def test_a_session_lost_at_the_table_leads_through_signing_in_to_my_seat(new_page, server, private):
    match, me = my_turn_with_a_bot(server, private=private)
    table = TablePage(new_page(), match, me)
    table.catch_up()
    page = table.page
    page.context.clear_cookies(name="sessionid")
    table.start({"type": "draw", "source": "stock"})
    page.get_by_label("Name or e-mail").fill(me.username)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(table.cards).to_have_count(7)
    page.errors.clear()


def test_a_link_on_a_relatives_phone_leads_through_a_reset_to_my_seat(new_page, server):
    email = f"{unique_name()}@example.com"
    ana, son = sign_up(server, email=email), sign_up(server, language="es")
    match, page = Match(ana, sign_up(server), private=True), new_page()
    sign_in(page, son)
    assert page.goto(f"/games/{match.id}/?mine").status == 404
    page.errors.clear()
    follow(page, "Cambiar de cuenta")
    follow(page, "Olvidé mi contraseña")
    page.get_by_label("Correo").fill(email)
    press(page, "Enviarme el enlace")
    page.goto(mailed_link(server, email, "/reset/"))
    page.get_by_label("Contraseña nueva").fill("caballo de copas")
    press(page, "Guardar la contraseña")
    expect(page).to_have_url(f"/games/{match.id}/")
    assert page.request.get("/api/v1/me/").json()["username"] == ana.username
