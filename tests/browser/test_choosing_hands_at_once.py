"""Choosing several hands at once on a phone: nothing that they refuse or ignore is on offer."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.rules import PRESETS
from tests.browser.checks import expect_usable
from tests.browser.new_game import unfold_new_game
from tests.browser.table import sign_in
from tests.support.callers import ok, sign_up


def choices(page):
    return page.locator("[data-field=at_once] label").all()


@pytest.mark.parametrize("script", [True, False])
def test_it_is_the_first_choice_and_each_says_how_long_it_takes(new_page, server, script):
    page = new_page(java_script_enabled=script)
    unfold_new_game(page, "friends")
    at_once, to_100 = choices(page)
    expect(at_once).to_contain_text("Varias manos a la vez 6 manos, gana la suma más baja 8 días")
    expect(to_100).to_contain_text("A 100 puntos Una mano tras otra 6 semanas")
    name = page.get_by_label("¿Cómo te llaman?")
    if script:
        expect(name).to_have_attribute("required", "")
    name.fill("Ana")
    page.get_by_role("button", name="Jugar").tap()
    expect(page.locator("#terms")).to_contain_text("6 manos a la vez")


def test_what_it_voids_is_hidden_and_comes_back_as_it_was(new_page, server):
    ana, page = sign_up(server, language="es"), new_page()
    sign_in(page, ana)
    unfold_new_game(page, "anyone")
    at_once, one_by_one = choices(page)
    one_by_one.tap()
    page.get_by_role("radio", name="3", exact=True).check()
    page.get_by_role("radio", name="Partida corta").check()
    page.get_by_label("Límite de puntos").fill("70")
    page.locator("[name=seat_3]").select_option("easy")

    at_once.tap()
    for voided in (
        "[name=rules-limit]",
        "[name=rules-reentries]",
        "[name=seat_3]",
        "[value=corta]",
    ):
        expect(page.locator(voided)).to_be_hidden()
    expect(page.locator("[value=tradicional]")).to_be_checked()
    expect(one_by_one).to_contain_text("3 manos")
    expect_usable(page)

    page.locator("[name=turn_seconds]").select_option("60")
    expect(at_once).to_be_hidden()
    expect(page.get_by_role("radio", name="Ahora")).to_be_checked()
    expect(page.locator("[value=corta]")).to_be_checked()
    expect(page.get_by_label("Límite de puntos")).to_have_value("70")

    page.locator("[name=turn_seconds]").select_option("259200")
    expect(at_once).to_contain_text(re.compile("semanas|meses"))
    page.locator("[name=rated]").check()
    page.get_by_role("button", name="Jugar").tap()
    expect(page.locator("#leave")).to_be_visible()
    view = ok(ana.get(f"games/{page.url.split('/')[-2]}/"))
    assert (view["at_once"], view["rated"], len(view["players"])) == (6, True, 1)
    assert view["series"]["rules"] == PRESETS["tradicional"].to_dict()


def test_a_tournament_and_a_club_offer_it_only_by_correspondence(new_page, server):
    ana, page = sign_up(server, language="es"), new_page()
    sign_in(page, ana)
    club = ok(ana.post("clubs/", {"name": "Los jueves", "turn_seconds": 60}), 201)["id"]
    for address in ("/tournaments/new/", f"/clubs/{club}/settings/"):
        page.goto(address)
        at_once, _one_by_one = choices(page)
        expect(at_once).to_be_hidden()
        page.locator("[name=turn_seconds]").select_option("259200")
        expect(at_once.get_by_role("radio")).to_be_checked()
        expect(at_once).to_contain_text(re.compile("semanas|meses"))
        expect(page.locator("[name=rules-limit]")).to_be_hidden()
        expect_usable(page)
