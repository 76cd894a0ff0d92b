"""Small screens, large text and old browsers."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import sideways_scroll, small_targets
from tests.browser.legibility import (
    ALIKE,
    NARROW,
    SIDEWAYS,
    SPILL,
    UPRIGHT,
    expect_legible,
    expect_told_apart,
    large_text,
    read,
)
from tests.browser.table import TablePage, my_turn_with_a_bot, sign_in
from tests.games.scorepad.helpers import Keeper
from tests.support.callers import sign_up
from tests.support.games import Match

SPLIT_WORDS = """(element) => [...element.firstChild.data.matchAll(/\\S+/g)].filter((word) => {
    const range = new Range();
    range.setStart(element.firstChild, word.index);
    range.setEnd(element.firstChild, word.index + word[0].length);
    return range.getClientRects().length > 1;
})"""
# What Safari 15.0 has of <dialog>, as near as Chromium can be brought to it.
NO_DIALOG = """for (const name of ["show", "showModal", "close", "open"]) {
    delete HTMLDialogElement.prototype[name];
}"""


def test_four_seats_fit_from_the_deal_to_the_score_sheet(own_server, new_page):
    people = [sign_up(own_server, name, language="es") for name in ALIKE]
    holder = None
    while holder is None:
        match = Match(*people, preset="rioplatense", rules={"hands": 1})
        match.play_until(lambda view: view["version"] >= 9)
        hand = match.view(match.on_turn)["you"]["hand"]
        holder = match.on_turn if any(card.startswith("j") for card in hand) else None
    table = TablePage(new_page(site=own_server), match, holder)
    page = table.page
    table.catch_up()
    for screen in (SIDEWAYS, NARROW, UPRIGHT):
        page.set_viewport_size(screen)
        expect_told_apart(page, ".seat .short-name")
        expect_legible(page, ".seat-total, .held-marks, #hand-title")
        assert table["#hand-title"].evaluate(SPLIT_WORDS) == []
    with large_text(page):
        expect_told_apart(page, ".seat .short-name")
        expect_legible(page, ".seat-total, #loose, .table-bar h1")
        assert table.felt.evaluate(SPILL) == [0, 0]

    page.goto("about:blank")
    match.play_to_the_end()
    page.goto(table.address)
    expect(table["dialog[open] .showdown-player"]).to_have_count(4)
    expect(table[".folded"]).to_have_count(0)
    expect_told_apart(page, "dialog[open] .showdown-head > strong")
    expect_legible(page, "dialog[open] :is(.showdown-score, .showdown-as, .badge)")
    table.catch_up()
    expect(table["#rematch .button"]).to_be_visible()
    for screen in (SIDEWAYS, UPRIGHT):
        page.set_viewport_size(screen)
        expect_legible(page, "#ending :is(h2, .number, .button:not([hidden]))")
        assert table.felt.evaluate(SPILL) == [0, 0]
        assert table["#ending-title"].evaluate(SPLIT_WORDS) == []
        assert small_targets(page) == []
    with large_text(page):
        expect_told_apart(page, "#ending-places .short-name")
        assert not any(table["#ending-actions > *"].evaluate_all(f"all => all.flatMap({SPILL})"))
    table["#ending [data-last-showdown]"].click()
    page.set_viewport_size(SIDEWAYS)
    expect_legible(page, "dialog[open] .showdown-score")
    page.set_viewport_size(UPRIGHT)
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Hoja de puntos").click()
    page.set_viewport_size(NARROW)
    table[".score-sheet tfoot"].scroll_into_view_if_needed()
    expect_told_apart(page, ".score-sheet .short-name")

    page.set_viewport_size(UPRIGHT)
    page.goto(f"{table.address}replay/?move=5")
    expect(table[".replay-seat"]).to_have_count(4)
    covers_the_next = """(card) => {
        card.classList.add("better");
        const { x, y } = card.nextSibling.getBoundingClientRect();
        return !card.nextSibling.contains(document.elementFromPoint(x + 3, y + 8));
    }"""
    assert not table[".replay-card:not(:last-child)"].first.evaluate(covers_the_next)
    expect_told_apart(page, ".replay-name .short-name")
    with large_text(page):
        assert sideways_scroll(page) == []


def test_long_names_are_told_apart_in_the_waiting_room(own_server, new_page):
    match = Match(*(sign_up(own_server, name) for name in ALIKE), seats=8)
    page = new_page(site=own_server, viewport=NARROW)
    page.goto(f"/games/{match.id}/")
    expect_told_apart(page, ".chairs li:not(.free) span.short-name")


@pytest.mark.parametrize("bots", [1, 2, 3])
def test_the_table_fits_beside_each_lesson_of_the_guide(server, new_page, bots):
    me = sign_up(server, language="es")
    match = Match(me, bots=["easy"] * bots, preset="rioplatense")
    table = TablePage(new_page(), match, me, query="?guide=1")
    table.catch_up()
    spills = {}
    while table["#guide-next"].is_visible():
        spills[lesson := table["#guide-text"].text_content()] = table.felt.evaluate(SPILL)
        table["#guide-next"].click()
        expect(table["#guide-text"]).not_to_have_text(lesson)
    assert len(spills) > 3
    assert {lesson: spill for lesson, spill in spills.items() if any(spill)} == {}


def test_a_joker_that_is_laid_off_shows_what_it_stands_for(server, new_page):
    page = new_page()
    page.goto(f"/scorepad/{Keeper(server=server).key}/")
    page.evaluate("""async () => {
        const { showdownView } = await import("/static/cards/showdown.js");
        const player = (seat, melds, lay_offs) => ({ seat, melds, lay_offs, loose: [], points: 0 });
        const players = [
            player(0, [["4b", "5b", "6b"]], []), player(1, [], [{ card: "j1", as: "3b", onto: 0 }]),
        ].map((one) => ({ ...one, total: 0 }));
        const view = showdownView({ players, winners: [] }, ["Ana", "Luis"]);
        document.getElementById("sheet").replaceChildren(view);
    }""")
    expect_legible(page, ".showdown-as")


def test_the_home_page_and_the_pad_fit_a_narrow_screen_and_large_text(server, new_page):
    keeper, page = Keeper(ALIKE, server, rules={"limit": 200}), new_page(viewport=NARROW)
    keeper.write([60, 60, 60, -10], [60, 60, 60, 60], [48, 48, 48, 58])
    page.goto("/")
    page.locator(".daily-card").evaluate("card => card.scrollIntoView({block: 'center'})")
    assert [text["lines"] for text in read(page, ".daily-card .button")] == [1]
    page.locator(".hero .pitch").evaluate("pitch => pitch.scrollIntoView({block: 'center'})")
    assert [text["lines"] for text in read(page, ".hero .button")] == [1, 1]
    page.goto(f"/scorepad/{keeper.key}/")
    expect_told_apart(page, ".pad-sheet .short-name")
    page.set_viewport_size(UPRIGHT)
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    expect_legible(page, ".pad-total")
    room = """(figures) => figures.map((figure) => {
        const range = new Range();
        range.selectNodeContents(figure);
        return figure.closest("th, td").clientWidth - range.getBoundingClientRect().width;
    })"""
    figures = page.locator(".pad-sheet strong:not(.short-name)")
    assert min(figures.evaluate_all(room)) >= 6
    assert sideways_scroll(page) == []


def test_the_navigation_fits_however_large_its_text(server, new_page):
    page = new_page()
    sign_in(page, sign_up(server, language="es"))
    page.goto("/rules/")
    for percent in (150, 200):
        with large_text(page, percent):
            expect_legible(page, ".site-nav a, .brand")
    # Some phones enlarge every text, whatever its unit.
    page.locator(".site-nav a").evaluate_all("all => all.map((a) => (a.style.fontSize = '24px'))")
    expect_legible(page, ".site-nav a")
    assert sideways_scroll(page) == []


def test_the_focus_comes_back_from_the_pads_dialogs(server, new_page):
    keeper, page = Keeper(server=server), new_page(language="en")
    keeper.write([1, 2, 3], [4, 5, 6])
    page.goto(f"/scorepad/{keeper.key}/")
    first_hand = page.get_by_role("button", name="Correct hand 1")
    first_hand.press("Enter")
    page.get_by_role("textbox", name="Ana").fill("7")
    page.locator("#hand-save").press("Enter")
    expect(page.locator(".pad-total").first).to_have_text("11")
    expect(first_hand).to_be_focused()
    page.keyboard.press("Enter")
    page.locator("#hand-remove").press("Enter")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    page.keyboard.press("Enter")
    expect(first_hand).to_be_focused()


def test_dialogs_work_in_a_browser_that_has_none(server, new_page):
    page = new_page()
    page.context.add_init_script(NO_DIALOG)
    match, me = my_turn_with_a_bot(server)
    table = TablePage(page, match, me, by="touch")
    expect(table["#old-browser"]).to_be_hidden()
    table.open_menu()
    expect(table["#panel-close"]).to_be_focused()
    page.touchscreen.tap(5, 300)
    expect(table["#table-panel"]).to_be_hidden()
    table.open_menu()
    page.keyboard.press("Escape")
    expect(table["#panel-open"]).to_be_focused()
    table.open_menu()
    table["#resign"].tap()
    expect_legible(page, "#resign-sheet :is(h2, p)")
    table["#stock"].focus()
    expect(table["#resign-sheet [autofocus]"]).to_be_focused()
    table["#resign-confirm"].tap()
    expect(table["#ending"]).to_be_visible()
    expect(table[".backdrop, dialog[open]"]).to_have_count(0)


def test_an_older_browser_is_told_so(new_page):
    for language, words in [("es", "demasiado antiguo"), ("en", "too old")]:
        page = new_page(language=language)
        page.context.add_init_script("CSS.supports = () => false")
        page.goto("/")
        expect(page.get_by_role("alert")).to_contain_text(words)
