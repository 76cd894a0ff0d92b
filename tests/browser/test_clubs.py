"""A club on a phone, from its start to its standings, and a table for an evening."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.checks import expect_usable
from tests.browser.new_game import unfold_new_game
from tests.browser.table import sign_in
from tests.support.callers import ok, sign_up
from tests.support.games import Match


def test_a_guest_joins_a_club_by_name_and_plays_in_its_season(new_page, server):
    ana, page, guest = sign_up(server, language="es"), new_page(), new_page()
    sign_in(page, ana)
    page.goto("/clubs/")
    page.get_by_label("Nombre del club").fill("Los del Bar Manolo")
    page.get_by_role("button", name="Crear el club").click()
    invitation, home = page.locator("#invitation").input_value(), page.url

    guest.goto(invitation)
    guest.get_by_label("¿Cómo te llaman?").fill("Tío Paco")
    expect_usable(guest)
    guest.locator("#join").click()
    guest.locator("#open-table").click()
    expect(guest.locator("#leave")).to_be_visible()

    page.goto(home)
    expect(page.locator("#tables")).to_contain_text("Tío Paco")
    expect_usable(page)
    page.locator("#tables").get_by_role("button", name="Sentarme").click()
    expect(guest.locator("#felt")).to_be_visible()
    hands = ana.read_all(f"games/?player={ana.username}")
    assert len(hands) == 6
    Match.resume(hands[0]["id"], ana).resign(ana)

    page.goto(home)
    expect(page.locator("#season tbody tr").first).to_contain_text("Tío Paco")
    page.locator("#season").get_by_role("link", name="Tío Paco").click()
    page.get_by_text("Sacar del club").click()
    page.get_by_role("button", name="Sí, adelante").click()
    expect(page.get_by_text("Ya no está en el club.")).to_be_visible()
    assert guest.request.get(home).status == 404


def test_an_evening_is_listed_in_local_time_and_starts_with_those_who_came(new_page, server):
    ana, page = sign_up(server, language="es", time_zone="UTC"), new_page()
    far_away = new_page(timezone_id="America/Bogota")
    sign_in(page, ana)
    unfold_new_game(page, "anyone")
    page.get_by_role("radio", name="4", exact=True).check()
    page.locator("[name=title]").fill("La del viernes")
    page.locator("[name=starts_at]").fill(f"{(datetime.now(UTC) + timedelta(days=2)).date()}T21:00")
    page.get_by_role("button", name="Jugar").click()
    expect(page.locator(".when")).to_contain_text("21:00")
    with page.expect_download() as download:
        page.locator("#calendar").click()
    assert b"SUMMARY:La del viernes" in download.value.path().read_bytes()

    far_away.goto("/lobby/")
    expect(far_away.locator(".open-table", has_text="La del viernes")).to_contain_text("16:00")
    ok(sign_up(server).post(f"games/{page.url.split('/')[-2]}/join/"))
    page.locator("#early summary").click()
    expect_usable(page)
    page.locator("#start").click()
    expect(page.locator("#felt")).to_be_visible()
