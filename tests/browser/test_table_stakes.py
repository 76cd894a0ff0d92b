"""The table says what is at stake, and what happened."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.legibility import SPILL, expect_legible, large_text
from tests.browser.table import TablePage, my_turn_with_a_bot
from tests.support.callers import ok, sign_up
from tests.support.games import DRAW, Match

RIG = """
from games.play.tables import Table
from tests.support.rigging import about_to_close
class match:
    id = "{id}"
    table = property(lambda self: Table.load(self.id))
about_to_close(match(), {totals})
"""


def about_to_close(server, totals, rules=(), **terms):
    rules = {"close_in_first_round": True, **dict(rules)}
    match = Match(*(sign_up(server) for _ in totals), rules=rules, **terms)
    ok(match.move(match.on_turn, DRAW), 201)
    server.run("shell", "--no-imports", "-c", RIG.format(id=match.id, totals=totals))
    return match


def test_a_close_that_loses_asks_first_and_a_rival_can_be_blocked(server, new_page):
    match = about_to_close(server, (97, 0), on_timeout="forfeit")
    me, rival = match.on_turn, match.off_turn
    table = TablePage(new_page(language="en"), match, me, by="keys")
    table.catch_up()
    expect(table["#stakes"]).to_have_text("If your time runs out, you lose the game.")
    expect(table["#prompt"]).to_have_text("If you close you lose the game, with 101 points.")
    expect(table["#close"]).not_to_have_class(re.compile("gold"))

    table.open_menu()
    expect(table["#terms"]).to_contain_text("1 day a turn. Whoever runs out of time loses")
    expect(table[".rivals a"]).to_have_attribute("href", f"/players/{rival.username}/")
    table.press(table.page.get_by_role("button", name=f"Block {rival.username}"))
    expect(table.page.get_by_role("button", name="Unblock")).to_be_focused()
    assert [row["username"] for row in me.read_all("me/blocked/")] == [rival.username]
    table.page.keyboard.press("Escape")

    table.press(table["#close"])
    expect(table["#close-warning"]).to_contain_text("you lose the game")
    table.page.keyboard.press("Enter")
    expect(table["#close"]).to_be_focused()
    assert match.view()["status"] == "playing"
    table.press(table["#close"])
    table.press(table["#close-confirm"])
    expect(table["#showdown-sheet"]).to_be_visible()
    table.catch_up()
    expect(table["#ending-title"]).to_be_focused()


def test_a_short_clock_shows_the_scores_a_reentry_and_the_end_of_orders(server, new_page):
    match = about_to_close(server, (97, 0, 0), {"reentries": 1})
    closer, seat = match.on_turn, match.view()["turn"]
    # The second hand begins with the seat after the one that began the first.
    me = match.players[(seat + 1) % 3]
    ok(me.put(f"{match.path}orders/", {"hand_number": 1}))
    page = new_page(language="en", reduced_motion="no-preference")
    table = TablePage(page, match, me, by="keys")
    table.catch_up()
    page.keyboard.press("Shift")
    page.clock.install()
    ok(match.move(closer, {"type": "close", "card": "12b"}), 201)
    expect(table["#showdown-sheet"]).to_contain_text(re.compile(r"re-enters on \d+: the highest"))
    page.evaluate("""() => document.getElementById("showdown-sheet").addEventListener(
        "close", () => (window.unseen = document.querySelectorAll(".folded").length))""")
    page.clock.fast_forward(24 * 3600 * 1000)
    expect(table["#showdown-sheet"]).to_be_hidden()
    page.wait_for_function("() => window.unseen === 0")

    table.catch_up()
    expect(table["#stock"]).to_be_focused()
    expect(table.seat(seat)).to_contain_text("1 re-entry used")
    expect(page.get_by_role("switch")).to_contain_text("It has ended")
    table.open()
    table.catch_up()
    expect(page.get_by_role("switch")).to_contain_text("It has ended")


def test_a_long_recap_opens_at_its_end_and_the_menu_has_the_whole_hand(server, new_page):
    match = Match(*(sign_up(server) for _ in range(3)), rules={"close_loose_cards": 0})
    me = match.on_turn
    ok(me.put(f"{match.path}orders/", {"hand_number": 1, "close": False}))
    for _ in range(12):
        match.pass_turn()
    table = TablePage(new_page(phone=False, language="en"), match, me)
    expect(table["#recap-list li"].last).to_be_in_viewport()
    expect(table["#recap-list li"].first).not_to_be_in_viewport()
    table.catch_up()
    table["#earlier summary"].click()
    turns = [event["type"] for event in match.events()].count("discarded")
    expect(table["#latest li"]).to_have_count(turns)


def test_a_guest_is_told_that_a_game_with_a_stranger_is_public(server, new_page):
    match, page = Match(sign_up(server), seats=2), new_page(language="en")
    page.goto(f"/games/{match.id}/")
    page.locator("#sit-down").click()
    expect(page.locator("#news")).to_have_text("This game is public: anyone can watch it.")


def test_escape_closes_the_hint(server, new_page):
    page = new_page(language="en")
    page.goto("/")
    page.get_by_role("button", name="Play a bot now").click()
    page.click("#hint")
    expect(page.locator("#hint-text")).not_to_be_empty()
    page.keyboard.press("Escape")
    expect(page.locator("#hint-text")).to_be_empty()


def test_the_guide_teaches_wild_cards_and_closing_and_is_there_on_coming_back(server, new_page):
    match, me = my_turn_with_a_bot(server, preset="rioplatense")
    table = TablePage(new_page(language="en"), match, me, query="?guide=1")
    for lesson in ("A set is", "A run is", "Jokers are wild", "at most 4 cards loose, worth 5"):
        expect(table["#guide-text"]).to_contain_text(lesson)
        table["#guide-next"].click()
        table.open()
    table["#guide-stop"].click()
    table.open()
    expect(table["#guide"]).to_be_hidden()


def test_orders_say_why_they_stopped_and_can_go_on_without_closing(server, new_page):
    match = about_to_close(server, (98, 40))
    table = TablePage(new_page(language="en"), match, match.on_turn, by="touch")
    ok(table.caller.put(f"{match.path}orders/", {"hand_number": 1}))
    expect(table["#orders-stopped"]).to_contain_text("closing could cost you the game")
    expect_legible(table.page, "#orders-stopped, #prompt, #close, #throw, .seat-total")

    table.press(table["#orders-resume"])
    expect(table["#orders-close"]).not_to_be_checked()
    expect(table["#orders-close"]).to_be_disabled()
    table.press(table["#orders-confirm"])
    expect(table["#orders-state"]).to_contain_text("no closing")
    expect(table["#orders-stopped"]).to_be_hidden()
    assert match.events()[-1]["type"] == "discarded"


@pytest.mark.parametrize("bots", [1, 3, 7])
def test_my_total_stays_in_sight_when_i_can_close_against_bots(server, new_page, bots):
    me = sign_up(server, language="es")
    match = Match(me, bots=["easy"] * bots, rules={"close_in_first_round": True})
    ok(match.move(me, DRAW), 201)
    totals = (98, *[40] * bots)
    server.run("shell", "--no-imports", "-c", RIG.format(id=match.id, totals=totals))
    table = TablePage(new_page(), match, me, by="touch")
    table.press(table.card("12b").first)
    expect(table["#hint"]).to_be_visible()

    def expect_all_in_sight():
        for percent in (100, 150, 200):
            with large_text(table.page, percent):
                expect_legible(table.page, ".seat-total, #loose, #prompt, #close, #throw")
                assert table.felt.evaluate(SPILL) == [0, 0], percent

    expect_all_in_sight()
    ok(me.put(f"{match.path}orders/", {"hand_number": match.view()["hand_number"]}))
    expect(table["#orders-stopped"]).to_be_visible()
    expect_all_in_sight()


@pytest.mark.parametrize("seats", [3, 6])
def test_a_reentry_shows_the_total_that_went_over(server, new_page, seats):
    def goes_over(view):
        shown = view["last_showdown"]["players"] if view["hands_scored"] > 1 else []
        return next((player for player in shown if player["reentered"]), None)

    people, over = [sign_up(server, language="es") for _ in range(seats)], None
    while over is None:
        match = Match(*people, rules={"limit": 30, "reentries": 3})
        match.play_until(lambda view: view["status"] != "playing" or goes_over(view))
        over = goes_over(match.view())
    *_, before, last = (event for event in match.events() if event["type"] == "showdown")
    seat, total = over["seat"], over["total"]
    reached = over["points"] + next(p["total"] for p in before["players"] if p["seat"] == seat)
    assert reached > 30 >= total

    def expect_it_shown(place):
        player = table[f'{place} .showdown-player[data-seat="{seat}"]']
        expect(player).to_contain_text(f"Se pasa con {reached} y se reengancha con {total}")
        expect(player.locator(".showdown-score")).to_contain_text(f"{reached} total {total}")
        for percent in (100, 200):
            with large_text(table.page, percent):
                player.scroll_into_view_if_needed()
                expect_legible(table.page, f'{place} [data-seat="{seat}"] .showdown-score')

    # With nothing missed, the page has only the events of the new hand.
    ok(people[seat].put(f"{match.path}seen/", {"version": match.view()["version"]}), 204)
    table = TablePage(new_page(), match, people[seat])
    table.open_menu()
    table["#table-panel [data-last-showdown]"].click()
    expect_it_shown("#showdown-body")

    table.page.goto(f"{table.address}sheet/")
    row = table[".score-sheet tbody tr"].nth(last["hand_number"] - 1)
    expect(row.locator("td").nth(seat)).to_contain_text(f"+{over['points']} {reached} {total}")

    while (view := match.view())["status"] == "playing":
        match.resign(people[view["turn"]])
    table.page.goto(f"{table.address}replay/?move={last['number']}")
    expect_it_shown("#board")
