from playwright.sync_api import expect

from tests.browser.table import TablePage, my_turn_with_a_bot, sign_in
from tests.browser.test_table_screen import serious_faults
from tests.games.review.test_reviews import careless_game, review_of
from tests.support.callers import ok, sign_up
from tests.support.contests import Duel
from tests.support.games import Match
from tests.support.server import wait_for


def test_a_review_is_asked_for_and_leads_to_my_costliest_move(new_page, server):
    match, page = careless_game(sign_up(server), sign_up(server)), new_page(language="en")
    ok(match.players[0].put(f"{match.path}seen/", {"version": match.view()["version"]}), 204)
    sign_in(page, match.players[0])
    page.goto(f"/games/{match.id}/")
    page.get_by_text("Replay and review").tap()
    page.get_by_text("See my review").tap()
    page.get_by_text("Review my game").tap()
    page.locator(".review-mistakes a").first.tap(timeout=90_000)
    review = review_of(match)
    worst = max(review["decisions"], key=lambda decision: decision["cost"])
    expect(page.locator("#board")).to_have_attribute("data-move", str(worst["number"]))
    expect(page.locator("#remark")).to_contain_text(
        f"{worst['best']['text']}. {worst['reason']['text']}"
    )
    expect(page.locator("#remark")).to_be_in_viewport()
    expect(page.locator("#review")).to_contain_text(review["summary"]["text"])
    assert serious_faults(page) == []


def test_a_precision_reaches_the_open_page_of_its_contest(new_page, server):
    me, page = sign_up(server), new_page(language="en")
    duel = Duel(me)
    match = duel.enter(me)
    match.play_to_the_end()
    wait_for(lambda: ok(me.get(f"{match.path}precision/"))["status"] == "ready", seconds=60)
    score = ok(me.get(f"{match.path}precision/"))["precision"]

    def judge_again_in(year):
        row = f"Precision.objects.filter(seat__game='{match.id}')"
        server.run("shell", "-c", f"{row}.update(score=None, due_at='{year}-01-01T00:00Z')")

    judge_again_in(9000)
    sign_in(page, me)
    with page.expect_response("**/precision/") as first_look:
        page.goto(f"/contests/{duel.id}/")
    assert first_look.value.json()["status"] == "working"
    judge_again_in(2000)

    expect(page.locator("[data-precision]")).to_have_text(str(score), timeout=60_000)
    expect(page.locator("[data-working]")).to_have_count(0)


def test_the_hint_button_points_at_a_move_and_is_only_for_games_with_bots(new_page, server):
    match, me = my_turn_with_a_bot(server)
    table = TablePage(new_page(language="en"), match, me, by="touch")
    # A player gets one hint at a time, so the test asks before the page does.
    hint = ok(me.get(f"{match.path}hint/"))
    table["#hint"].tap()
    expect(table["#hint-text"]).to_contain_text(hint["reason"]["text"])
    table[f"#{hint['move']['source']}[data-hinted]"].tap()
    expect(table.cards).to_have_count(8)
    expect(table["#hint-text"]).to_be_empty()
    wait_for(lambda: match.view(me)["phase"] == "discard")
    card = ok(me.get(f"{match.path}hint/"))["move"]["card"]
    table["#hint"].tap()
    expect(table["[data-hinted]"]).to_have_attribute("data-card", card)

    with_a_person = Match(me, sign_up(server))
    if with_a_person.on_turn is not me:
        with_a_person.pass_turn()
    table = TablePage(table.page, with_a_person, me)
    expect(table.felt).to_have_attribute("data-step", "draw")
    expect(table["#hint"]).to_be_hidden()
