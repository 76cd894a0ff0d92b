"""A guest signs up, enters the league, and finds their group in My games."""

from playwright.sync_api import expect

from tests.browser.checks import expect_usable
from tests.support.callers import PASSWORD, ok, sign_up, unique_name

MONDAY = """
from django.utils import timezone
from games.league import draw, models
models.Application.objects.update(draw_at=timezone.now())
while draw.step():
    pass
"""


def test_a_guest_is_led_to_sign_up_enters_and_is_offered_the_next(new_page, server):
    page, rival = new_page(), sign_up(server)
    card = page.locator("#league")
    page.goto("/")
    page.locator("button[form=sit]").first.tap()
    page.wait_for_selector("#felt")
    page.goto("/more/")
    page.get_by_role("link", name="La liga").tap()
    card.get_by_role("link", name="Crea una cuenta").tap()
    page.locator("[name=username]").fill(unique_name())
    page.get_by_label("Contraseña").fill(PASSWORD)
    page.get_by_label("Contraseña").press("Enter")
    card.get_by_role("button", name="Inscribirme en la liga").tap()
    expect(card).to_contain_text("Estás en la lista")
    expect_usable(page)
    card.get_by_role("button", name="Quitarme de la lista").tap()
    expect(card).to_contain_text("Los próximos grupos empiezan el lunes")
    page.reload()
    card.get_by_role("button", name="Inscribirme en la liga").tap()
    expect(card).to_contain_text("Estás en la lista")

    ok(rival.post("league/join/"))
    page.goto("/games/")
    server.run("shell", "-c", MONDAY)
    page.reload()
    expect(card).to_contain_text("Tu grupo de 2 ya empezó")
    expect_usable(page)
    card.get_by_role("link", name="Ver mi grupo").tap()
    expect(page.get_by_role("link", name="Ir a mi mesa")).to_be_visible()
    expect_usable(page)

    group = ok(rival.get("league/"))["group"]["tournament"]
    [table] = rival.read_all(f"tournaments/{group}/pairings/")
    ok(rival.post(f"games/{table['game']}/moves/", {"type": "resign"}), 201)
    expect(card.get_by_role("button", name="Inscribirme en la próxima liga")).to_be_visible()
    page.goto("/games/")
    expect(card).to_contain_text("quedaste en el puesto 1 de 2")
    page.set_viewport_size({"width": 1280, "height": 800})
    card.get_by_role("button", name="Inscribirme en la próxima liga").tap()
    expect(card).to_contain_text("Estás en la lista")
