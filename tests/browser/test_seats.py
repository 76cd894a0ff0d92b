"""Evenings and challenges on a phone: nobody is left waiting for a game that is off."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.checks import expect_usable
from tests.browser.table import sign_in
from tests.support.callers import ok, sign_up
from tests.support.games import Match


def ahead(**duration):
    return (datetime.now(UTC) + timedelta(**duration)).isoformat()


def test_a_rival_sees_the_game_called_off_and_cancels_it_in_their_calendar(new_page, server):
    ana, luis = sign_up(server, language="es"), sign_up(server, language="es")
    terms = {"starts_at": ahead(days=2), "turn_seconds": 60, "private": True}
    game = ok(ana.post("challenges/", {"username": luis.username, **terms}), 201)["id"]
    ok(luis.post(f"challenges/{game}/accept/"))
    host, rival = new_page(), new_page()
    for page, caller in ((host, ana), (rival, luis)):
        sign_in(page, caller)
        page.goto(f"/games/{game}/")

    host.get_by_role("button", name="Anular la partida").click()
    expect(rival.get_by_text("Uno de sus jugadores anuló la partida.")).to_be_visible()
    expect_usable(rival)
    with rival.expect_download() as download:
        rival.locator("#calendar").click()
    assert b"STATUS:CANCELLED" in download.value.path().read_bytes()
    rival.goto("/notifications/")
    expect(rival.get_by_text(f"{ana.username} anuló la partida")).to_be_visible()


def test_those_present_start_a_table_whose_opener_did_not_come(new_page, server):
    ana, luis, page = sign_up(server), sign_up(server, language="es"), new_page()
    sign_in(page, luis)
    match = Match(ana, luis, seats=4, turn_seconds=60, starts_at=ahead(seconds=5))
    page.goto(f"/games/{match.id}/")
    page.locator("#start").click()
    expect(page.locator('#felt[data-status="playing"]')).to_be_visible()


def test_a_challenge_asks_which_namesake_is_meant(new_page, server):
    ana, page = sign_up(server, language="es"), new_page()
    pepes = [sign_up(server), sign_up(server)]
    for pepe in pepes:
        ok(pepe.patch("me/", {"display_name": "Pepe Luis"}))
    Match(ana, *pepes)
    sign_in(page, ana)
    page.goto("/games/challenge/?player=pepe luis")
    page.get_by_role("radio", name="Ahora").check()
    expect(page.locator("[data-says=facts]")).to_contain_text("1 minuto por turno")
    page.get_by_role("button", name="Enviar la invitación").click()
    expect(page.get_by_role("alert").filter(has_text=f"@{pepes[0].username}")).to_be_in_viewport()
    expect_usable(page)
    page.locator("[name=player]").fill(f"@{pepes[0].username}")
    page.get_by_role("button", name="Enviar la invitación").click()
    expect(page.get_by_role("heading", name="Esperando a Pepe Luis")).to_be_visible()
