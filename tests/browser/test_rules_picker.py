"""A tap on a set of rules gives exactly that set, on every form that has the picker."""

import pytest
from playwright.sync_api import expect

from games.engine.rules import PRESETS, build_rules
from tests.browser.checks import expect_usable
from tests.browser.table import sign_in
from tests.games.clubs.helpers import Group
from tests.support.callers import ok, sign_up

CLUBS, MINE = {"limit": 70, "wild": "jokers", "close_max": 3}, {"clean_close": -20}


@pytest.fixture
def group(server):
    ana = sign_up(server, language="es")
    ok(ana.post("saved-rules/", {"name": "De la abuela", "rules": MINE}), 201)
    return Group(ana, rules=CLUBS)


@pytest.mark.parametrize("script", [True, False])
def test_each_of_a_clubs_forms_gives_the_set_that_was_tapped(new_page, group, script):
    ana, page = group.owner, new_page(java_script_enabled=script)
    sign_in(page, ana)
    mine = build_rules("tradicional", MINE).to_dict()

    def send(address, choice, button):
        page.goto(address)
        expect(page.get_by_role("radio", name="Las del club")).to_be_checked()
        if "tournaments" in address:
            page.get_by_label("Nombre del torneo").fill("Copa")
        page.get_by_role("radio", name=choice).check()
        with page.expect_navigation():
            page.get_by_role("button", name=button).tap()

    send(f"{group.page}tables/new/", "De la abuela", "Jugar")
    assert ana.read_all(f"{group.path}games/")[0]["rules"] == mine
    send(f"/tournaments/new/?club={group.id}", "Partida corta", "Crear el torneo")
    assert ana.read_all("tournaments/?mine=true")[0]["rules"] == PRESETS["corta"].to_dict()
    send(f"/contests/new/?club={group.id}", "De la abuela", "Abrir")
    contest = ok(ana.get(f"contests/{page.url.split('/')[-2]}/"))
    assert contest["rules"] == mine | {"limit": 500, "hands": 5, "chinchon": -50}
    send(f"{group.page}settings/", "Rioplatense", "Guardar")
    assert ok(ana.get(group.path))["rules"] == PRESETS["rioplatense"].to_dict()
    page.goto(f"{group.page}settings/")
    expect(page.get_by_role("radio", name="Rioplatense")).to_be_checked()


def test_a_tap_undoes_changes_and_nothing_is_offered_in_vain(new_page, group):
    page = new_page()
    sign_in(page, group.owner)
    page.goto(f"{group.page}tables/new/")
    limit, rated = page.get_by_label("Límite de puntos"), page.locator("[name=rated]")
    expect(page.locator(".changed")).to_have_count(0)
    expect(rated).to_be_disabled()
    expect_usable(page)
    for name, points in (("Las del club", "70"), ("Tradicional", "100")):
        limit.fill("55")
        page.get_by_role("radio", name=name).first.tap()
        expect(limit).to_have_value(points)
    expect(rated).to_be_enabled()
    expect(page.locator("[name=rules-reentries]")).to_be_hidden()
    page.get_by_role("radio", name="3", exact=True).check()
    expect(page.locator("[name=rules-reentries]")).to_be_visible()
    expect(rated).to_be_disabled()
    expect(page.locator("[data-unrated=privacy]")).to_be_visible()

    page.goto("/contests/new/")
    for key in ("limit", "hands", "win_at", "reentries"):
        expect(page.locator(f"[name=rules-{key}]")).to_have_count(0)
    expect(page.locator("[name=rules-chinchon]")).to_have_value("50")
    expect_usable(page)


def test_the_back_button_keeps_a_change_made_after_the_tap(new_page, group):
    page = new_page()
    sign_in(page, group.owner)
    page.goto(f"{group.page}settings/")
    page.get_by_role("radio", name="Partida corta").tap()
    page.get_by_label("Límite de puntos").fill("70")
    page.goto("/rules/")
    page.go_back()
    with page.expect_navigation():
        page.get_by_role("button", name="Guardar").tap()
    saved = ok(group.owner.get(group.path))["rules"]
    assert saved == build_rules("corta", {"limit": 70}).to_dict()
