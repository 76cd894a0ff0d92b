"""What the table's page shows, to whom, and how it fits."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import TOUCH_PX, serious_faults
from tests.browser.legibility import REACHABLE, SPILL
from tests.browser.table import TablePage, my_turn_with_a_bot
from tests.support.callers import sign_up, unique_name
from tests.support.games import Match

FIRST_LOAD_BYTES = 200_000


def four_people(server, **terms):
    return Match(*(sign_up(server, unique_name("MaríaDelMar")) for _ in range(4)), **terms)


def test_eight_cards_and_both_piles_fit_every_screen(server, new_page):
    match = four_people(server, preset="rioplatense")
    match.play_until(lambda view: view["version"] >= 9)
    table = TablePage(new_page(), match, match.on_turn)
    table.catch_up()
    expect(table.cards).to_have_count(8)
    for width, height in [(360, 640), (360, 560), (412, 840), (640, 360), (768, 1024), (1280, 800)]:
        table.page.set_viewport_size({"width": width, "height": height})
        for control in table.page.evaluate(REACHABLE):
            assert control["whole"], (width, height, control)
            assert min(control["width"], control["height"]) >= TOUCH_PX, (width, height, control)
        for area in ("html", "#felt"):
            assert table[area].evaluate(SPILL) == [0, 0], (width, height, area)


def test_play_passes_to_the_right(server, new_page):
    match = four_people(server)
    table = TablePage(new_page(phone=False), match, match.players[2])
    me, right, top, left = (table.seat(seat).bounding_box() for seat in (2, 3, 0, 1))
    assert left["x"] < top["x"] < right["x"]
    assert top["y"] < right["y"] < me["y"]


@pytest.mark.parametrize(("theme", "phone"), [("light", True), ("dark", False)])
def test_axe_finds_nothing_serious(server, new_page, theme, phone):
    match = Match(sign_up(server), sign_up(server), bots=["easy"], rules={"hands": 1})
    match.play_until(lambda view: view["version"] > 6 and view["phase"] == "draw")
    page = new_page(phone=phone, color_scheme=theme)
    table = TablePage(page, match, match.on_turn)
    assert serious_faults(page) == []  # the recap
    table.catch_up()
    table["#orders-options"].click()
    assert serious_faults(page) == []
    page.keyboard.press("Escape")
    table.play_move()
    table.catch_up()
    table.press(table.cards.first)
    assert serious_faults(page) == []
    match.play_to_the_end()
    expect(table["#showdown-sheet"]).to_be_visible()
    assert serious_faults(page) == []
    table.catch_up()
    table.open_menu()
    assert serious_faults(page) == []


def test_the_first_load_is_small(server, new_page):
    match, me = my_turn_with_a_bot(server)
    page = TablePage(new_page(), match, me).page
    fetched = "performance.getEntries().filter((entry) => entry.transferSize)"
    page.wait_for_function(f"() => {fetched}.some((entry) => entry.name.includes('deck'))")
    sizes = page.evaluate(f"{fetched}.map((entry) => entry.transferSize)")
    total = sum(sizes)
    print(f"first load: {total} bytes in {len(sizes)} requests")
    assert total < FIRST_LOAD_BYTES


def test_a_spectator_follows_the_game_and_sees_no_hand(server, new_page):
    match = Match(sign_up(server), sign_up(server))
    table = TablePage(new_page(language="en"), match)
    view = match.play_turn()
    expect(table["#discard .pile-top"]).to_have_attribute("data-card", view["discard_top"])
    expect(table[".seat .backs"]).to_have_count(2)
    expect(table["h1"]).to_contain_text("you are watching")
    for players_only in ("#hand", "#orders", "#resign"):
        expect(table[players_only]).to_have_attribute("hidden", "")
    public = {
        event.get("card") or event.get("discard_top")
        for event in table.page.request.get(f"/api/v1/{match.path}events/").json()["results"]
    }
    assert set(re.findall(r"#card-(\d+[oceb])", table.page.content())) <= public


def test_house_rules_show_on_the_table(server, new_page):
    rules = {"hands": 3, "wild": "as_de_oros"}
    people = [sign_up(server) for _ in range(4)]
    holder = None
    while holder is None:
        match = Match(*people, rules=rules)
        holder = next((one for one in people if "1o" in match.view(one)["you"]["hand"]), None)
    table = TablePage(new_page(language="en"), match, holder)
    expect(table["#hand .wild"]).to_have_count(1)
    expect(table.card("1o")).to_contain_text("wild")
    expect(table["h1"]).to_contain_text("Hand 1 of 3")
    table.open_menu()
    expect(table[".house-rules"]).to_contain_text("at most 3 hands")
    table.page.get_by_role("link", name="The rules of this game").click()
    expect(table.page).to_have_url(re.compile(r"/rules/\?.*wild=as_de_oros"))
