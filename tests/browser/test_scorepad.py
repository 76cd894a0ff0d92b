import re

import pytest
from playwright.sync_api import expect

from games.engine.cards import codes
from games.engine.deck import deck_for
from games.engine.rules import Rules
from tests.browser.checks import expect_usable, sideways_scroll, small_targets
from tests.browser.legibility import ALIKE, SPILL, expect_legible, expect_told_apart, large_text
from tests.games.engine.helpers import rest_of
from tests.games.scorepad.helpers import CLOSER, SECOND, THIRD, Keeper, totals
from tests.support.callers import PASSWORD, unique_name


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def type_points(page, **points):
    for name, text in points.items():
        page.get_by_role("textbox", name=name).fill(text)


def expect_totals(page, *texts):
    expect(page.locator(".pad-total")).to_have_text([t.replace("-", "\u2212") for t in texts])


@pytest.fixture
def keeper(server):
    return Keeper(server=server)


@pytest.fixture
def page(new_page, keeper):
    page = new_page()
    page.goto(f"/scorepad/{keeper.key}/")
    return page


def test_a_typed_game_on_a_phone_while_another_watches(new_page):
    page, watcher = new_page(), new_page(language="en", phone=False)
    page.goto("/scorepad/")
    type_points(page, **{"Jugador 1": "Ana", "Jugador 2": "<b>Luis", "Jugador 3": "Eva"})
    page.get_by_role("radio", name="Partida corta").tap()
    expect(page.locator(".picker-field:visible")).to_have_count(4)
    page.get_by_label("Límite de puntos").fill("50")
    page.get_by_text("Más reglas").tap()
    expect(page.get_by_label("Número de manos")).to_have_value("3")
    page.get_by_label("Número de manos").fill("4")
    expect(page.get_by_text("1 cambio")).to_be_visible()
    page.get_by_label("Número de manos").fill("3")
    expect_usable(page)
    press(page, "Empezar a anotar")
    expect(page.locator("#standing")).to_have_text("Reparte Ana y empieza <b>Luis.")
    press(page, "Compartir")
    watcher.goto(page.locator("#watch-link").input_value())
    press(page, "Listo")

    press(page, "Anotar la mano 1")
    type_points(page, Ana="10", Luis="51")
    press(page, "Más o menos para Ana")
    press(page, "Anotar")
    expect(page.get_by_role("alert")).to_contain_text("Escribe los puntos de Eva")
    page.reload()
    type_points(page, Eva="0")
    expect_usable(page)
    press(page, "Anotar")
    expect_totals(watcher, "-10", "51", "0")
    expect(watcher.locator("#standing")).to_have_text("Eva deals, Ana starts.")
    expect(watcher.get_by_role("button", name=re.compile("hand"))).to_have_count(0)

    page.goto("/scorepad/")
    page.locator("#recent a").tap()
    press(page, "Anotar la mano 2")
    press(page, "Cierra: Eva")
    press(page, "Chinchón")
    press(page, "Anotar")
    expect(watcher.locator("#standing")).to_have_text("Eva wins the game!")
    expect_usable(page)


def test_a_hand_is_worked_out_by_tapping_its_cards(page, keeper):
    press(page, "Anotar la mano 1")
    press(page, "Contar con las cartas")
    press(page, "Luis")
    for code in [*CLOSER, *SECOND, *THIRD]:
        page.locator(f"#key-{code}").tap()
    expect(page.locator("#key-4b")).to_be_disabled()
    expect_usable(page)
    press(page, "Contar")
    melds = page.get_by_role("group", name="Combinación")
    expect(melds.nth(1).get_by_role("img").last).to_have_accessible_name("7 de bastos")
    expect_usable(page)
    press(page, "Anotar")
    expect_totals(page, "12", "1", "11")
    assert keeper.read()["hands"][0]["closer"] == 1


def test_a_correction_asks_for_what_later_hands_lack_and_a_removal_can_be_undone(page, keeper):
    keeper.write([1, 120, 1], [2, None, 2])
    expect_totals(page, "3", "120", "3")
    press(page, "Corregir la mano 1")
    type_points(page, Luis="12")
    page.keyboard.press("Enter")
    expect(page.locator("#standing")).to_have_text("Ahora faltan los puntos de Luis en la mano 2.")
    press(page, "Completar la mano 2")
    type_points(page, Luis="5")
    press(page, "Anotar")
    expect_totals(page, "3", "17", "3")
    press(page, "Corregir la mano 1")
    press(page, "Quitar")
    expect_totals(page, "2", "5", "2")
    press(page, "Deshacer")
    expect_totals(page, "3", "17", "3")


def test_a_player_can_leave_the_table(page):
    press(page, "Anotar la mano 1")
    page.get_by_text("¿Alguien deja la partida?").tap()
    press(page, "Luis se va")
    type_points(page, Ana="1", Eva="3")
    press(page, "Anotar")
    expect(page.locator("#standing")).to_have_text("Reparte Eva y empieza Ana.")


def test_a_hand_whose_answer_is_lost_is_written_once(new_page, keeper):
    page = new_page()
    page.route_web_socket(re.compile("/ws/"), lambda socket: None)
    page.goto(f"/scorepad/{keeper.key}/")
    page.route("**/hands/", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "Anotar la mano 1")
    type_points(page, Ana="1", Luis="2", Eva="3")
    press(page, "Anotar")
    expect(page.get_by_role("alert")).to_contain_text("No hay conexión con el servidor")
    assert totals(keeper.read()) == [1, 2, 3]
    press(page, "Anotar")
    expect_totals(page, "1", "2", "3")
    assert len(keeper.read()["hands"]) == 1
    page.errors.clear()


@pytest.mark.parametrize("hears", [True, False])
def test_the_same_hand_from_two_phones_is_written_once(new_page, keeper, hears):
    page = new_page()
    if not hears:
        page.route_web_socket(re.compile("/ws/"), lambda socket: None)
    page.goto(f"/scorepad/{keeper.key}/")
    press(page, "Anotar la mano 1")
    type_points(page, Ana="1", Luis="2", Eva="3")
    keeper.write([1, 2, 3])
    if hears:
        expect_totals(page, "1", "2", "3")
    press(page, "Anotar")
    expect(page.locator("#undo")).to_contain_text("La mano 1 ya estaba anotada")
    press(page, "Anotar la mano 2")
    expect(page.get_by_role("textbox", name="Ana")).to_have_value("")
    assert len(keeper.read()["hands"]) == 1
    page.errors.clear()


@pytest.mark.parametrize(
    ("choice", "after"),
    [
        ("Dejar lo que hay", ("1", "2", "3")),
        ("Poner lo mío en su lugar", ("1", "20", "3")),
        ("Lo mío es la mano 2", ("2", "22", "6")),
    ],
)
def test_two_phones_that_differ_on_a_hand_choose(page, keeper, choice, after):
    press(page, "Anotar la mano 1")
    type_points(page, Ana="1", Luis="20", Eva="3")
    keeper.write([1, 2, 3])
    press(page, "Anotar")
    expect(page.locator(".pad-clash tbody td")).to_have_text(["1", "1", "2", "20", "3", "3"])
    expect_usable(page)
    press(page, choice)
    expect(page.locator("#hand")).to_be_hidden()
    page.reload()
    expect_totals(page, *after)
    expect(page.locator("#hand")).to_be_hidden()
    page.errors.clear()


@pytest.mark.parametrize("percent", [100, 150, 200])
def test_a_corrected_pad_of_six_fits_and_keeps_its_names(new_page, server, percent):
    keeper, page = Keeper([*ALIKE, "Ana Rodríguez", "Luis"], server), new_page()
    keeper.write(*[[1, 5, 5, 5, 5, 5]] * 5)
    keeper.correct(1, points=[1, 120, 5, 5, 5, 5])
    page.goto(f"/scorepad/{keeper.key}/")
    with large_text(page, percent):
        page.locator("#sheet tbody").evaluate("hands => hands.scrollLeft = 0")
        assert sideways_scroll(page) == []
        press(page, "Corregir la mano 1")
        expect_told_apart(page, ".pad-entry:nth-child(-n+4) label .short-name")
        assert page.locator(".pad-step").evaluate(SPILL)[0] == 0


def test_a_re_entry_shows_the_total_that_went_over(new_page, server):
    keeper, page = Keeper(server=server, rules={"reentries": 1}), new_page()
    keeper.write([1, 60, 30], [1, 44, 32])
    page.goto(f"/scorepad/{keeper.key}/")
    expect(page.locator("td", has=page.locator(".pad-over")).locator("strong")).to_have_text(
        "104 62"
    )
    expect_legible(page, "td strong")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_rules_page_lays_out_its_example(new_page, theme):
    page = new_page(color_scheme=theme)
    page.goto("/rules/?preset=rioplatense")
    expect(page.locator(".showdown > li")).to_have_count(3)
    expect(page.locator(".showdown [data-laid-by]")).to_have_count(3)
    expect_usable(page)


def test_a_half_written_hand_outlasts_the_correction_of_another(page, keeper):
    keeper.write([1, 2, 3])
    press(page, "Anotar la mano 2")
    type_points(page, Ana="4", Luis="25")
    press(page, "Volver")
    press(page, "Corregir la mano 1")
    type_points(page, Luis="12")
    press(page, "Anotar")
    expect_totals(page, "1", "12", "3")
    press(page, "Anotar la mano 2")
    type_points(page, Eva="7")
    press(page, "Anotar")
    expect_totals(page, "5", "37", "10")


def test_points_that_the_rules_cannot_give_are_asked_about(page, keeper):
    press(page, "Anotar la mano 1")
    for points, doubt in [
        (("-50", "-50", "3"), "Solo quien cierra"),
        (("-50", "5", "3"), "Ana no puede cerrar con \u221250"),
        (("45", "20", "30"), "nadie puede cerrar"),
        (("2", "20", "130"), "130 puntos a Eva"),
    ]:
        type_points(page, **dict(zip(("Ana", "Luis", "Eva"), points, strict=True)))
        press(page, "Anotar")
        expect(page.get_by_role("alert")).to_contain_text(doubt)
    type_points(page, Ana="45", Eva="3")
    press(page, "Cierra: Ana")
    press(page, "Anotar")
    expect(page.get_by_role("alert")).to_contain_text("Ana no puede cerrar con 45")
    assert keeper.read()["hands"] == []
    press(page, "Anotar igualmente")
    expect_totals(page, "45", "20", "3")


def test_changed_rules_outlast_signing_up(new_page):
    page = new_page()
    page.goto("/rules/?limit=70")
    page.get_by_role("link", name="Jugar").last.tap()
    limit, hands = page.get_by_label("Límite de puntos"), page.get_by_label("Número de manos")
    expect(limit).to_have_value("70")
    page.get_by_role("radio", name="Partida corta").tap()
    expect(limit).to_have_value("100")
    limit.fill("70")
    limit.blur()
    page.get_by_role("link", name="Crear una cuenta").tap()
    page.get_by_label("Nombre de jugador").fill(unique_name())
    page.get_by_label("Contraseña").fill(PASSWORD)
    press(page, "Crear mi cuenta")
    expect(limit).to_have_value("70")
    expect(hands).to_have_value("3")
    page.get_by_role("radio", name="Tradicional").first.tap()
    limit.fill("70")
    press(page, "Deshacer mis cambios")
    expect(limit).to_have_value("100")


def test_a_family_of_eight_keeps_score_with_twins(new_page):
    page, names = new_page(), [*ALIKE, "Ana", "Luis", "Eva", "Paco"]
    page.goto("/scorepad/")
    page.get_by_text("Más jugadores, con").tap()
    type_points(page, **{f"Jugador {number}": name for number, name in enumerate(names, 1)})
    press(page, "Empezar a anotar")
    press(page, "Anotar la mano 1")
    press(page, "Contar con las cartas")
    press(page, names[0])
    expect(page.locator(".pad-key")).to_have_count(40)
    for code in ["12o", "12o", "12o", "5c", "5c", "5o", "5o"]:
        page.locator(f"#key-{code}").tap()
    page.get_by_role("button", name="Quitar: 5 de oros").last.tap()
    expect(page.locator("#key-5c")).to_have_accessible_name("5 de copas \N{MULTIPLICATION SIGN}2")
    expect_usable(page)
    assert small_targets(page) == []
    closer = ["5c", "5c", "5o", "1e", "2e", "3e", "4b"]
    others = rest_of(codes(deck_for(Rules(decks=2)).cards), closer)[:49]
    for code in [*closer[3:], *others]:
        page.locator(f"#key-{code}").dispatch_event("click")
    press(page, "Contar")
    press(page, "Anotar")
    expect(page.locator(".pad-total").first).to_have_text("4")
    expect_told_apart(page, ".pad-sheet .short-name", 8)
    expect_legible(page, ".pad-total")
    expect_usable(page)
