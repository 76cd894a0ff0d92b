"""The settings of the table, the size of its texts, and how soon it answers a tap."""

import re

import pytest
from playwright.sync_api import expect

from accounts.services.comfort import CHOICES, DEFAULTS, SWITCHES
from tests.browser.checks import serious_faults, sideways_scroll, small_targets, small_texts
from tests.browser.legibility import REACHABLE, SIDEWAYS, SPILL, UPRIGHT
from tests.browser.table import GRIP, TablePage, my_turn_with_a_bot
from tests.support.callers import ok, sign_up
from tests.support.games import DRAW, Match
from tests.support.server import wait_for

# Settings that do not affect each other change together, so that three rounds try every value.
ROUNDS = [
    {"card_size": "large", "numerals": "large", "felt": "blue", "back": "blue", "speed": "fast"},
    {"card_size": "largest", "numerals": "plain", "felt": "red", "back": "green", "speed": "slow"},
    {"felt": "grey", "back": "purple", "one_row": True, "less_motion": True, "sound": False},
]
ROWS = "cards => new Set(cards.map((card) => card.offsetTop)).size"
STYLE = "(element, name) => getComputedStyle(element)[name]"


def width(locator):
    return locator.first.evaluate("element => element.getBoundingClientRect().width")


def test_every_setting_shows_at_once_fits_and_is_kept(server, new_page):
    tried = {pair for chosen in [DEFAULTS, *ROUNDS] for pair in chosen.items()}
    assert tried >= {(name, value) for name in CHOICES for value in CHOICES[name][1]}
    match, me = my_turn_with_a_bot(server)
    match.play_move()
    page = new_page(language="en", reduced_motion="no-preference")
    table = TablePage(page, match, me, by="touch")
    table.catch_up()

    # Sound used to be kept by the browser alone.
    page.evaluate("localStorage['table.sound'] = true")
    table.open()
    wait_for(lambda: ok(me.get("me/comfort/"))["sound"])
    page.emulate_media(reduced_motion="reduce")

    expected, looks = DEFAULTS, set()
    for chosen, theme in zip(ROUNDS, ("light", "dark", "light"), strict=True):
        page.emulate_media(color_scheme=theme)
        table.open_menu()
        table["#comfort-open"].tap()
        for name, value in chosen.items():
            field = f'[name="{name}"]' if name in SWITCHES else f'[name="{name}"][value="{value}"]'
            table[field].set_checked(bool(value))
        expected = expected | chosen
        face = table.cards.first.locator("use")
        expect(face).to_have_attribute("href", re.compile(f"#{expected['numerals']}-"))
        assert serious_faults(page) + small_targets(page) + small_texts(page) == []
        page.keyboard.press("Escape")
        assert serious_faults(page) + small_targets(page) + sideways_scroll(page) == []
        assert table.felt.evaluate(SPILL) == [0, 0]
        assert all(control["whole"] for control in page.evaluate(REACHABLE))
        assert table.cards.evaluate_all(ROWS) == (1 if expected["one_row"] else 2)
        assert width(table.cards) > 75
        looks.add(table.felt.evaluate(STYLE, "backgroundColor"))
        looks.add(table["#stock .card"].first.evaluate(STYLE, "color"))
    assert len(looks) == 2 * len(ROUNDS)
    wait_for(lambda: ok(me.get("me/comfort/")) == expected)

    # The account's wish for less motion is enough.
    page.emulate_media(reduced_motion="no-preference")
    page.add_init_script("Element.prototype.animate = () => console.error('something moved')")
    table.open()
    table.play_move()
    table.catch_up()
    assert table.cards.evaluate_all(ROWS) == 1


@pytest.mark.parametrize(("seats", "terms"), [(2, {"at_once": 8}), (8, {"rules": {"hands": 1}})])
def test_no_text_is_under_12_px_and_a_tap_enlarges_a_showdown(server, new_page, seats, terms):
    people = [sign_up(server) for _ in range(seats)]
    match = Match(*people, preset="rioplatense", turn_seconds=3600, **terms)
    match.play_until(lambda view: view["version"] > 2 * seats and view["phase"] == "discard")
    page = new_page()
    table = TablePage(page, match, match.on_turn, by="touch", query="?hand=1")

    def expect_no_small_text():
        for screen in (SIDEWAYS, UPRIGHT):
            page.set_viewport_size(screen)
            assert small_texts(page) == [], screen

    table.catch_up()
    expect_no_small_text()
    page.goto("about:blank")
    match.play_to_the_end()
    table.open("?hand=1")
    if seats > 2:
        table.catch_up()
        expect_no_small_text()
        table["#felt [data-last-showdown]"].tap()
    showdown = table[".showdown:visible"].last
    expect(showdown).to_be_visible()
    expect_no_small_text()

    cards = showdown.locator(".card")
    small = width(cards)
    cards.first.tap(position={"x": 5, "y": 5})
    expect(showdown).to_have_class(re.compile("enlarged"))
    assert small < 45 < 80 < width(cards)
    assert showdown.evaluate(SPILL) == [0, 0]
    cards.first.tap(position=GRIP)
    expect(showdown).not_to_have_class(re.compile("enlarged"))
    assert width(cards) == small


def test_a_tap_is_answered_before_the_server_and_undone_if_the_move_fails(server, new_page):
    match, me = my_turn_with_a_bot(server)
    page, held_back = new_page(), []
    table = TablePage(page, match, me, by="touch")
    view = table.catch_up()
    hand, top = table.hand, view["discard_top"]
    face_down, pile = table.card("back"), table["#discard .pile-top"]
    page.route("**/moves/", lambda route: held_back.append(route))

    def request():
        wait_for(lambda: page.evaluate("true") and held_back)
        return held_back.pop()

    def expect_as_dealt():
        expect(table["#hand .held"]).to_have_count(7)
        expect(pile).to_have_attribute("data-card", top)
        expect(table["#stock-count"]).to_have_text(str(view["stock"]))
        assert table.hand == hand

    table.start({"type": "draw", "source": "discard"})
    expect(table.card(top)).to_be_visible()
    expect(table[f'#discard [data-card="{top}"]']).to_have_count(0)
    request().continue_(post_data={"type": "draw", "source": "discard", "version": 0})
    expect(table["#problem"]).not_to_be_empty()
    expect_as_dealt()

    table.start(DRAW)
    expect(face_down).to_be_visible()
    expect(table["#stock-count"]).to_have_text(str(view["stock"] - 1))
    assert table.hand == hand
    table.press(table.card(hand[0]))
    expect(table.card(hand[0])).to_have_attribute("aria-pressed", "true")
    request().abort()
    expect(table["#link-lost"]).not_to_be_empty()
    expect_as_dealt()

    # The move is sent again, and the card that was chosen meanwhile still is.
    request().continue_()
    expect(table.cards).to_have_count(8)
    expect(face_down).to_have_count(0)
    table["#throw"].tap()
    expect(pile).to_have_attribute("data-card", hand[0])
    request().abort()
    expect(table.cards).to_have_count(8)
    expect(pile).to_have_attribute("data-card", top)
    assert match.view()["version"] == view["version"] + 1
    page.errors[:] = [error for error in page.errors if not re.search("net::ERR|409", error)]
