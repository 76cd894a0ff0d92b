"""Looking back at several hands at once, on a phone."""

from playwright.sync_api import expect

from tests.browser.checks import expect_usable
from tests.browser.table import sign_in
from tests.browser.test_looking_back import check_deals
from tests.support.callers import ok, sign_up
from tests.support.games import Match


def test_each_hand_is_a_tap_from_the_sheet_and_checks_out(new_page, server):
    ana, luis, page = sign_up(server, language="es"), sign_up(server), new_page()
    opened = Match(ana, seats=2, at_once=3)
    sign_in(page, ana)
    page.goto(f"/games/{opened.id}/")  # The waiting room notes the hash of every hand.
    page.goto("/games/")
    ok(luis.post(f"{opened.path}join/"))
    hands = Match.resume(opened.id, ana, luis).hands
    for hand in (hands[0], hands[2]):
        hand.play_to_the_end()
    for hand in (hands[0], hands[2]):
        verdict, findings = check_deals(page, hand)
        assert verdict == "passed"
        assert "Es la misma huella que vio" in findings

    page.get_by_role("link", name="Puntos").click()
    expect(page.locator(".score-sheet tbody tr")).to_have_count(3)
    totals = [str(total).replace("-", "\u2212") for total in opened.view()["series"]["totals"]]
    expect(page.locator(".score-sheet tfoot strong")).to_have_text(totals)
    expect_usable(page)
    assert page.locator(".each-hand li").last.bounding_box()["height"] < 60
    page.locator(".each-hand li").last.get_by_role("link", name="Repetición").click()
    expect(page.locator("#board h2")).to_have_text("Mano 3")
    expect_usable(page)
    page.keyboard.press("End")
    expect(page.locator("#board h2")).to_have_text("Fin de la mano 3")
    page.get_by_role("link", name="Puntos").click()
    page.get_by_role("link", name="Análisis").first.click()
    page.click("#review-ask")
    expect(page.locator("#review-summary")).to_contain_text("Precisión")
