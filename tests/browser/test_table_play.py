"""Whole games on the table's page, and each way of moving a card."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import TablePage, my_turn_with_a_bot
from tests.support.callers import ok, sign_up
from tests.support.games import Match, sensible_move


def play_to_the_end(table):
    while table.catch_up()["status"] == "playing":
        table.play_move()
    expect(table["#ending"]).to_be_visible()


@pytest.mark.timeout(1200)
def test_two_browsers_play_several_hands_to_the_limit(server, new_page):
    match = Match(sign_up(server), sign_up(server), rules={"limit": 40})
    ok(match.players[1].patch("me/", {"language": "es"}))
    tables = [
        TablePage(new_page(phone=False, language="en"), match, match.players[0]),
        TablePage(new_page(), match, match.players[1]),
    ]
    while (view := match.view())["status"] == "playing":
        mover, watcher = tables[view["turn"]], tables[1 - view["turn"]]
        mover.play_move()
        mover.play_move()
        view = watcher.catch_up()
        if view["status"] == "playing":
            assert sorted(watcher.hand) == sorted(view["you"]["hand"])
            assert watcher["#discard .pile-top"].get_attribute("data-card") == view["discard_top"]

    assert view["hands_scored"] > 1
    assert max(player["total"] for player in view["players"]) > 40
    english, spanish = tables
    for table in tables:
        table.catch_up()
    names = [player["name"] for player in sorted(view["players"], key=lambda one: one["place"])]
    expect(english["#ending tbody th"]).to_have_text(names)
    expect(english["#ending-reason"]).not_to_be_empty()
    if view["winners"] == [0]:
        expect(english["#ending-title"]).to_have_text("You win!")
        expect(spanish["#ending-title"]).to_have_text(f"Gana {names[0]}")
    elif view["winners"] == [1]:
        expect(english["#ending-title"]).to_have_text(f"{names[0]} wins")
        expect(spanish["#ending-title"]).to_have_text("¡Ganaste!")


@pytest.mark.smoke
def test_a_game_by_touch_with_drags(server, new_page):
    match, me = my_turn_with_a_bot(server, rules={"hands": 1})
    table = TablePage(new_page(), match, me, by="touch")
    before = table.catch_up()

    table.drag(table["#discard .pile-top"], table["#hand"])
    expect(table.card(before["discard_top"])).to_contain_text("new")
    table.catch_up()
    table.drag(table.card(before["discard_top"]), table["#discard"])
    expect(table.felt).not_to_have_attribute("data-version", str(before["version"] + 1))

    drew, threw = match.events(after=before["version"])[:2]
    assert (drew["source"], threw["card"]) == ("discard", before["discard_top"])
    play_to_the_end(table)


def test_a_game_by_keyboard_alone_is_spoken(server, new_page):
    match, me = my_turn_with_a_bot(server, rules={"hands": 1})
    table = TablePage(new_page(phone=False, language="en"), match, me, by="keys")
    table.play({"type": "draw", "source": "stock"})
    drawn = table.card(table.catch_up()["you"]["drawn"])
    expect(drawn).to_be_focused()
    name = drawn.locator(".card").get_attribute("aria-label")
    expect(table["#announcer"]).to_contain_text(f"You draw the {name} from the stock.")

    table.page.keyboard.press("Enter")
    expect(table["#throw"]).to_have_accessible_name(f"Discard the {name}")
    table.page.keyboard.press("Escape")
    expect(drawn).to_be_focused()
    expect(table["#throw"]).to_be_disabled()

    play_to_the_end(table)
    expect(table["#ending-title"]).to_be_focused()


def test_no_slip_of_a_finger_discards(server, new_page):
    match, me = my_turn_with_a_bot(server)
    table = TablePage(new_page(), match, me, by="touch")
    moves = []
    table.page.on("request", lambda request: "/moves/" in request.url and moves.append(request))

    table.press(table.cards.first)  # before the draw, so it chooses nothing
    table["#discard"].dblclick()
    expect(table.cards).to_have_count(8)
    table["#discard"].click(force=True)
    table.cards.last.dblclick()
    table.drag(table.cards.first, table["#prompt"])
    table.drag(table.cards.first, table["#stock"])

    assert table.catch_up()["phase"] == "discard"
    assert [move.post_data_json["type"] for move in moves] == ["draw"]


def test_the_hand_sorts_and_keeps_my_own_order_between_visits(server, new_page):
    match, me = my_turn_with_a_bot(server)
    table = TablePage(new_page(phone=False), match, me)
    you = table.catch_up()["you"]
    melded = [card for meld in you["melds"] for card in meld]
    assert table.hand[: len(melded)] == melded
    expect(table['.held:not([data-meld="-1"])']).to_have_count(len(melded))
    expect(table["#loose-points"]).to_contain_text(str(you["loose_points"]))

    table["#sort"].select_option("suit")
    assert table.hand == sorted(you["hand"], key=lambda c: ("oceb".index(c[-1]), int(c[:-1])))
    table["#sort"].select_option("number")
    a, b, c, *rest = table.hand
    assert [int(card[:-1]) for card in table.hand] == sorted(int(c[:-1]) for c in you["hand"])

    table.drag(table.card(a), table.card(c))
    assert table.hand == [b, c, a, *rest]
    table.card(b).press("Shift+ArrowRight")
    table.open()
    assert table.hand == [c, b, a, *rest]
    table.play({"type": "draw", "source": "stock"})
    drawn = table.catch_up()["you"]["drawn"]
    assert table.hand == [c, b, a, *rest, drawn]


def test_a_close_is_offered_with_its_points(server, new_page):
    match = Match(sign_up(server), sign_up(server), rules={"limit": 500, "chinchon": -50})
    view = match.play_until(lambda _: sensible_move(match.view(match.on_turn))["type"] == "close")
    close = sensible_move(match.view(match.on_turn))
    table = TablePage(new_page(language="en"), match, match.on_turn)
    table.catch_up()
    points = str(close["points"]).replace("-", "\N{MINUS SIGN}")
    expect(table["#prompt"]).to_contain_text(f"You can close and score {points} point")

    # On the pile, this card might be meant either way.
    table.drag(table.card(close["card"]), table["#discard"])
    expect(table["#throw"]).to_be_enabled()
    table["#close"].click()

    expect(table["#showdown-sheet .showdown-player"]).to_have_count(2)
    closer = match.view()["last_showdown"]["players"][0]
    assert (closer["seat"], closer["points"]) == (view["turn"], close["points"])


def test_with_motion_a_bots_turn_is_paced_and_nothing_can_be_played_meanwhile(server, new_page):
    match, me = my_turn_with_a_bot(server, rules={"close_loose_cards": 0})
    table = TablePage(new_page(reduced_motion="no-preference"), match, me)
    table.play_move()
    table.catch_up()
    table.felt.evaluate("""felt => {
        window.moments = [];
        const count = (selector) => document.querySelectorAll(selector).length;
        const note = () =>
            moments.push([count(".backs .card"), felt.dataset.step, count(".ghost")]);
        new MutationObserver(note).observe(felt, { attributes: true });
    }""")
    table.play_move()
    table.catch_up()
    bot_holds_eight = [rest for cards, *rest in table.page.evaluate("moments") if cards == 8]
    assert {step for step, _ in bot_holds_eight} == {""}
    assert any(cards_in_flight for _, cards_in_flight in bot_holds_eight)


def test_resigning_asks_first(server, new_page):
    match = Match(sign_up(server), sign_up(server))
    table = TablePage(new_page(language="en"), match, match.players[0])
    table.open_menu()
    table["#resign"].click()
    table.page.get_by_role("button", name="Keep playing").click()
    assert match.view()["status"] == "playing"

    table.open_menu()
    table["#resign"].click()
    table["#resign-confirm"].click()
    expect(table["#ending-title"]).to_have_text(f"{match.players[1].username} wins")
    expect(table["#ending-reason"]).to_have_text("You resign.")

    winner = TablePage(new_page(language="en"), match, match.players[1])
    expect(winner["#ending-reason"]).to_have_text(f"{match.players[0].username} resigns.")


def test_the_guide_follows_a_real_first_hand(server, new_page):
    match, me = my_turn_with_a_bot(server, rules={"limit": 500, "chinchon": -50})
    table = TablePage(new_page(language="en"), match, me, by="touch", query="?guide=1")
    note = table["#guide-text"]
    for lesson in ("A set is", "A run is", "To close"):
        expect(note).to_contain_text(lesson)
        table["#guide-next"].click()
    expect(note).to_contain_text("Each turn, draw one card")
    table.play_move()
    expect(note).to_contain_text("Now throw one away")
    while not table.catch_up()["last_showdown"]:
        expect(note).to_be_visible()
        table.play_move()

    expect(note).to_contain_text("over 500 you are out")
    table["#guide-next"].click()
    expect(note).to_be_hidden()
    assert "guide" not in table.page.url
