"""Several hands at once on the table's page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import TOUCH_PX, serious_faults
from tests.browser.legibility import (
    REACHABLE,
    SIDEWAYS,
    SPILL,
    UPRIGHT,
    expect_legible,
    large_text,
)
from tests.browser.table import SeriesPage
from tests.support import guests
from tests.support.callers import ok, sign_up
from tests.support.games import DRAW, Match, sensible_move
from tests.support.server import SEEDED, Server, wait_for

# A hand under these rules takes few turns.
QUICK = {"wild": "jokers", "close_loose_cards": 4, "close_max": 12, "close_in_first_round": True}
DONE = "Done! No hand is waiting for you."


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), SEEDED, CHINCHON_MAIL_DELAY="0") as running:
        yield running


def series(server, hands=3, seats=2, **terms):
    """One in which every hand waits for the first player."""
    match = Match(*(sign_up(server) for _ in range(seats)), at_once=hands, **terms)
    for hand in match.hands:
        until_my_turn(hand)
    return match


def with_minus(points):
    return str(points).replace("-", "\N{MINUS SIGN}")


def until_my_turn(hand):
    while hand.view()["turn"] != 0:
        hand.pass_turn()


def take_the_discard(hand):
    player, top = hand.on_turn, hand.view()["discard_top"]
    held = ok(hand.move(player, {"type": "draw", "source": "discard"}), 201)["you"]["hand"]
    thrown = next(card for card in held if card != top)
    ok(hand.move(player, {"type": "discard", "card": thrown}), 201)
    return top


def play_visit(table):
    """Plays whatever the page puts up, with no tap on the strip. True once the series is over."""
    sheet, turn = table["dialog:modal"], table['#felt[data-step="draw"]']
    done = table.page.get_by_text(DONE).locator("visible=true")
    over = table["#felt:not(:has(.unseen)) #ending:visible"]
    while True:
        sheet.or_(turn).or_(done).or_(over).first.wait_for()
        if sheet.count():
            table.press(sheet.locator("form .primary"))
        elif turn.count():
            path = f"/api/v1/games/{table.felt.get_attribute('data-game')}/"
            for step in ("draw", "discard"):
                expect(table.felt).to_have_attribute("data-step", step)
                table.play(sensible_move(table.page.request.get(path).json()))
        elif done.count() or over.count():
            return bool(over.count())


def test_two_people_play_a_whole_series_and_the_guest_comes_back_by_mail(server, new_page):
    host, address = sign_up(server), "eva@example.test"
    match = Match(host, seats=2, at_once=2, private=True, rules=QUICK)
    page = new_page(language="en")
    page.goto(f"/{match.path}?invite={match.invite}")
    page.tap("#sit-down")
    expect(page.locator("#strip")).to_be_visible()
    guests.give_address(page, server, address)
    play_visit(SeriesPage(page, match))
    page.close()

    hosts, fresh = SeriesPage(new_page(language="en"), match, host), new_page(language="en")
    guests.follow(fresh, guests.next_link(server, address, lambda: play_visit(hosts)))
    expect(fresh.locator("#strip .waits").first).to_be_visible()
    tables = [SeriesPage(fresh, match), hosts]
    while not play_visit(tables[0]):
        tables.reverse()
        tables[0].open()
    tables[1].open()
    assert play_visit(tables[1])

    result = match.view()["series"]
    assert all(any(hand["points"]) for hand in result["hands"])
    for seat, table in enumerate([hosts, *(each for each in tables if each is not hosts)]):
        total = with_minus(result["totals"][seat])
        expect(table["#ending .mine td"]).to_have_text([str(result["places"][seat]), total])
        expect(table["#ending.won"]).to_have_count(int(seat in result["winners"]))
        expect(table["#rematch .button"]).to_have_text("Rematch")


def test_a_visit_goes_through_the_hands_that_wait_and_ends_on_my_next_game(server, new_page):
    match = series(server, hands=4)
    me, rival = match.players
    other = Match(me, rival)
    until_my_turn(other)
    first, second, third, fourth = match.hands
    for hand in (first, third, fourth):
        hand.pass_turn()
    taken = take_the_discard(fourth)

    table = SeriesPage(new_page(language="en", reduced_motion="no-preference"), match, me)
    table.expect_hand(2)
    expect(table["#strip .waits"]).to_have_text(["2You", "4You"])
    expect(table.link(3)).to_have_accessible_name(f"Hand 3. {rival.username} is playing.")
    table.page.evaluate("window.samePage = true")
    table.pass_turn()
    table.expect_hand(4)
    expect(table["#prompt"]).to_have_text("Hand 4 of 4: draw a card.")
    expect(table.seat(1).locator("[data-taken]")).to_have_attribute("data-taken", taken)
    expect(table.seat(1).locator(".last-turn.fresh")).to_be_visible()
    expect(table["#recap-sheet"]).to_be_hidden()
    assert sorted(table.hand) == sorted(fourth.view()["you"]["hand"])
    wait_for(lambda: fourth.view()["you"]["seen"] == fourth.view()["version"])
    table.pass_turn()
    expect(table["#prompt"]).to_have_text(DONE)
    next_game = table.page.get_by_role("link", name="Next game")
    expect(next_game).to_have_attribute("href", f"/games/{other.id}/")

    # A turn that arrives is offered, and the hand on screen stays.
    first.pass_turn()
    expect(next_game).to_be_hidden()
    table.expect_hand(4)
    table.page.get_by_role("link", name="Next hand").tap()
    table.expect_hand(1)
    table.page.go_back()
    table.expect_hand(4)
    table.page.go_back()
    table.expect_hand(2)
    assert table.page.evaluate("window.samePage")
    assert table["[data-links-to-hand] a"].first.get_attribute("href").count(second.id) == 1

    first.pass_turn()
    third.pass_turn()
    table.show(1)
    table.page.reload()
    table.expect_hand(1)
    table.open()
    table.expect_hand(3)


def test_each_hand_keeps_my_order_of_cards_and_its_own_orders(server, new_page):
    match = series(server, hands=2)
    match.pass_turn()
    table = SeriesPage(new_page(language="en"), match, match.players[0])
    table.drag(table.cards.first, table.cards.last)
    expect(table["#sort"]).to_have_value("own")
    mine = table.hand
    table.show(1)
    expect(table["#sort"]).to_have_value("melds")
    table["#sort"].select_option("number")
    table.page.get_by_role("switch").tap()
    expect(table.page.get_by_role("switch")).to_be_checked()
    table.show(2)
    assert table.hand == mine
    expect(table.page.get_by_role("switch")).not_to_be_checked()
    table.page.reload()
    table.expect_hand(2)
    assert table.hand == mine
    assert [bool(hand.view()["you"]["orders"]) for hand in match.hands] == [True, False]


def test_no_hand_slides_under_a_finger(server, new_page):
    match = series(server)
    _, second, third = match.hands
    table = SeriesPage(new_page(language="en"), match, match.players[0])
    page, held = table.page, []
    page.route(f"**/api/v1/{second.path}", lambda route: held.append(route))
    with page.expect_request(f"**/api/v1/{second.path}"):
        table.pass_turn()
    table.press(table.cards.first)
    with page.expect_response(f"**/api/v1/{second.path}"):
        held.pop().continue_()
    table.catch_up()
    table.expect_hand(1)

    # A tap that began just before a hand arrived was not meant for it.
    page.evaluate("""addEventListener("contentreplaced", () => {
        const stock = document.getElementById("stock");
        const press = new MouseEvent("pointerdown", { bubbles: true });
        for (const event of [press, new MouseEvent("click", { bubbles: true, detail: 1 })]) {
            stock.dispatchEvent(event);
        }
    })""")
    table.show(3)
    expect(table.felt).to_have_attribute("data-step", "draw")
    assert third.view()["phase"] == "draw"


def test_a_move_that_waits_for_the_network_keeps_its_hand(server, new_page):
    match = series(server)
    third = match.hands[2]
    table = SeriesPage(new_page(language="en"), match, match.players[0])
    page = table.page
    table.show(3)
    table.play(DRAW)
    discard = {"type": "discard", "card": table.catch_up()["you"]["drawn"]}
    page.route("**/moves/", lambda route: route.abort())
    table.start(discard)
    expect(table["#link-lost"]).to_contain_text("Your move will be sent")
    table.link(1).tap()
    expect(table["#strip [aria-busy]"]).to_have_count(0)
    table.expect_hand(3)

    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("about:blank")
    page.unroute("**/moves/")
    table.open()
    table.expect_hand(3)
    expect(page.get_by_role("link", name="Next hand")).to_be_visible()
    assert third.view()["discard_top"] == discard["card"]
    page.errors.clear()


def test_a_showdown_that_i_missed_is_shown_once_and_wins_nothing(server, new_page):
    match = series(server, rules=QUICK)
    me, (first, second, _) = match.players[0], match.hands
    first.play_to_the_end()
    mine, theirs = map(with_minus, match.view()["series"]["totals"])
    table = SeriesPage(new_page(language="en"), match, me)
    recap = table["#recap-sheet"]
    expect(recap).to_contain_text("End of hand 1")
    expect(recap).not_to_contain_text("Wins")
    expect(table["#ending"]).to_be_hidden()
    recap.get_by_role("button").tap()
    table.expect_hand(2)
    expect(table.link(1)).to_have_text(f"1{mine}/{theirs}")
    expect(table["h1"]).to_contain_text(f"You {mine} · rival {theirs}")
    expect(table.seat(1).locator(".seat-total")).to_contain_text(theirs)
    wait_for(lambda: first.view()["you"]["seen"] == first.view()["version"])

    second.play_to_the_end()
    expect(table["#showdown-title"]).to_have_text("End of hand 2")
    table["#showdown-sheet .primary"].tap()
    table.expect_hand(3)
    table.show(1)
    expect(table["#hand-ending .showdown-player"]).to_have_count(2)
    expect(recap).to_be_hidden()
    assert serious_faults(table.page) == []

    table.open_menu()
    table["#resign"].tap()
    expect(table["#resign-sheet"]).to_contain_text("You will leave all 3 hands")
    table["#resign-confirm"].tap()
    expect(table["#ending-title"]).to_have_text(f"{match.players[1].username} wins")
    expect(table["#ending-reason"]).to_have_text("Nobody else is left in the game.")


def test_a_rated_series_ends_once_with_its_rating_and_a_rematch(server, new_page):
    match = series(server, hands=2, rated=True)
    me, rival = match.players
    match.play_to_the_end()
    table = SeriesPage(new_page(language="en"), match, me)
    table["#recap-sheet button"].tap()
    table.expect_hand(2)
    match.resign(rival)
    expect(table["#ending-title"]).to_have_text("You win!")
    expect(table["#rating-change"]).to_contain_text("Your rating")
    wait_for(lambda: match.id not in ok(me.get("notifications/unread/"))["games"])
    ok(rival.post(f"{match.path}rematch/", {}))
    expect(table["#rematch-news"]).to_contain_text("wants a rematch")
    table.link(1).tap()
    expect(table["#showdown-title"]).to_have_text("End of hand 1")


def test_the_guide_and_a_warning_speak_of_the_whole_series(server, new_page):
    match = series(server, hands=2, rules=QUICK)
    first, last = match.hands
    first.play_to_the_end()
    totals = match.view()["series"]["totals"]
    seat = totals.index(max(totals))
    loser = match.players[seat]
    table = SeriesPage(new_page(language="en"), match, loser, query="?guide=1")
    table["#recap-sheet button"].tap()
    table.show(2)
    while "2 hands at once" not in table["#guide-text"].inner_text():
        table["#guide-next"].tap()
    table["#guide-next"].tap()
    expect(table["#guide"]).to_contain_text("when all have ended the lowest total wins")
    table["#guide-next"].tap()

    # The server's choice of warning is tested with it. Here it only has to be worded.
    close = {"points": 5, "warning": "behind"}
    text = table.page.evaluate(
        "([close, view]) => modules.run('table/stakes.js').closeWarning(close, view)",
        [close, last.view(loser)],
    )
    assert f"leaves you on {with_minus(totals[seat] + 5)}," in text


def test_a_spectator_follows_any_hand(server, new_page):
    match = series(server, rules=QUICK)
    first, second, third = match.hands
    first.play_to_the_end()
    table = SeriesPage(new_page(language="en"), match)
    table.expect_hand(2)
    table.show(3)
    thrown = third.pass_turn()["discard_top"]
    expect(table["#discard .pile-top"]).to_have_attribute("data-card", thrown)
    second.pass_turn()
    expect(table.link(2)).to_have_accessible_name(re.compile(match.players[1].username))
    expect(table["#hand"]).to_be_hidden()
    SeriesPage(new_page(), match, match.players[0]).expect_hand(1)
    expect(table.seat(0).locator(".presence.here")).to_be_visible()
    table.show(1)
    table.page.get_by_role("link", name="Next hand").tap()
    table.expect_hand(2)


@pytest.mark.parametrize("seats", [2, 4, 8])
def test_eight_hands_fit_a_small_phone(server, new_page, seats):
    people = [sign_up(server, language="es") for _ in range(seats)]
    match = Match(*people, at_once=8, rules=QUICK | {"decks": 1 + (seats > 4)})
    first, second, *_ = match.hands
    second.play_to_the_end()
    for _ in range(seats):
        take_the_discard(first)
    me = first.on_turn
    ok(first.move(me, DRAW), 201)
    table = SeriesPage(new_page(), match, me)
    table.catch_up()
    page = table.page

    def expect_to_fit():
        for control in page.evaluate(REACHABLE):
            assert control["whole"], (page.viewport_size, control)
            assert min(control["width"], control["height"]) >= TOUCH_PX, control
        assert table.felt.evaluate(SPILL) == [0, 0], page.viewport_size
        expect_legible(page, "#strip .ended, #hand-title")

    for screen in (SIDEWAYS, {"width": 1280, "height": 800}, UPRIGHT):
        page.set_viewport_size(screen)
        expect_to_fit()
    expect(table["[data-taken]:visible"]).to_have_count(seats - 1)
    assert serious_faults(page) == []
    with large_text(page):
        expect_to_fit()
        expect_legible(page, "h1")
    table.show(2)
    table["#recap-sheet button"].tap()
    expect(table.felt).not_to_have_attribute("data-game", second.id)
    table.show(2)
    expect_to_fit()
    for one in people[::-1]:
        if one is not me:
            match.resign(one)
    expect(table["#rematch .button"]).to_be_visible()
    expect_to_fit()
