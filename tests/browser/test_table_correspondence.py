"""Playing on for me, coming back, and going to the next game."""

import re

from playwright.sync_api import expect

from tests.browser.table import TablePage, my_turn_with_a_bot
from tests.support.callers import ok, sign_up
from tests.support.games import Match
from tests.support.server import wait_for

END_VACATION = """
from django.utils import timezone
from games.models import Game, Seat
Seat.objects.filter(game="{id}").exclude(away_until=None).update(away_until=timezone.now())
Game.objects.filter(pk="{id}").update(clock_from=timezone.now())
"""


def test_play_on_for_me_is_set_changed_followed_and_withdrawn(server, new_page):
    match = Match(sign_up(server), sign_up(server))
    me = match.on_turn
    table = TablePage(new_page(language="en"), match, me, by="touch")
    switch = table.page.get_by_role("switch")
    expect(switch).to_be_visible()
    table.play_move()
    expect(switch).to_be_hidden()
    table.play_move()

    switch.tap()
    expect(switch).to_be_checked()
    first, second = table.hand[:2]
    table.press(table.card(first))
    expect(table.card(first)).to_contain_text("kept")
    table["#orders-options"].tap()
    table["#orders-close"].uncheck()
    table[f'#orders-keep [value="{second}"]'].check()
    table["#orders-confirm"].tap()
    expect(switch).to_contain_text("Up to 10 turns, no closing")
    orders = match.view(me)["you"]["orders"]
    assert (orders["close"], set(orders["keep"])) == (False, {first, second})

    match.play_turn()
    expect(switch).to_contain_text("Up to 9 turns")
    expect(table["#latest-turns"]).to_contain_text("Played for you")
    switch.tap()
    expect(switch).not_to_be_checked()
    assert match.view(me)["you"]["orders"] is None


def test_a_table_that_forbids_orders_has_no_switch(server, new_page):
    match = Match(sign_up(server), sign_up(server), allow_orders=False)
    match.pass_turn()
    table = TablePage(new_page(), match, match.off_turn)
    expect(table["#prompt"]).to_contain_text("is playing")
    expect(table["#orders"]).to_be_hidden()


def test_coming_back_shows_what_was_missed_once(server, new_page):
    match, me = my_turn_with_a_bot(server, rules={"limit": 500, "chinchon": -50})
    hand = 1
    while not match.view()["last_showdown"]:
        hand = match.view()["hand_number"]
        ok(me.put(f"{match.path}orders/", {"hand_number": hand}))

    table = TablePage(new_page(language="en"), match, me)
    recap = table["#recap-sheet"]
    expect(recap).to_contain_text(re.compile(r"Played for you You (draw|take) the"))
    expect(recap).to_contain_text(
        re.compile(r"Pipo \(easy bot\) (draws|takes) .* and discards the")
    )
    expect(recap).to_contain_text(f"End of hand {hand}")
    expect(recap.locator(".showdown-player")).to_have_count(2)
    assert match.view()["you"]["seen"] == 0

    version = table.catch_up()["version"]
    table.page.wait_for_function("() => !document.querySelector('dialog[open]')")
    wait_for(lambda: match.view()["you"]["seen"] == version)
    table.open()
    expect(recap).to_be_hidden()


def test_one_missed_turn_does_not_stand_in_the_way(server, new_page):
    match = Match(sign_up(server), sign_up(server))
    match.play_turn()
    table = TablePage(new_page(), match, match.on_turn, by="touch")
    expect(table["#recap-sheet"]).to_contain_text(match.off_turn.username)
    table.play({"type": "draw", "source": "stock"})
    expect(table["#recap-sheet"]).to_be_hidden()


def test_after_my_move_one_tap_goes_to_the_game_that_is_due_first(server, new_page):
    me, friend = sign_up(server), sign_up(server)
    here, urgent, calm = (Match(me, friend, turn_seconds=s) for s in (600, 3600, 86400))
    for match in (here, urgent, calm):
        match.play_until(lambda view: view["turn"] == 0)
    table = TablePage(new_page(language="en"), here, me, by="touch")
    link = table.page.get_by_role("link", name="Next game")
    table.play_move()
    expect(link).to_be_hidden()
    table.play_move()
    link.tap()
    expect(table.page).to_have_url(re.compile(urgent.id))


def test_the_next_game_comes_and_goes_while_i_wait_and_the_bell_counts_only_it(server, new_page):
    me, friend = sign_up(server), sign_up(server)
    here, other = Match(me, friend), Match(me, friend)
    for match in (here, other):
        match.play_until(lambda view: view["turn"] == 1)
    ok(me.post("notifications/read/", {}))
    table = TablePage(new_page(language="en"), here, me)
    link = table.page.get_by_role("link", name="Next game")
    other.pass_turn()
    expect(link).to_have_attribute("href", f"/games/{other.id}/")
    expect(table.page).to_have_title(re.compile(r"^\(1\) "))
    other.pass_turn()
    expect(link).to_be_hidden()
    expect(table.page).to_have_title(re.compile(r"^[^(]"))

    table.page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    here.pass_turn()
    expect(table.page).to_have_title(re.compile(r"^\(1\) "))


def test_an_opponents_vacation_shows_on_their_seat_until_it_runs_out(server, new_page):
    match = Match(sign_up(server), sign_up(server))
    away, seat = match.on_turn, match.view()["turn"]
    page = new_page(language="en")
    page.clock.install()
    table = TablePage(page, match, match.off_turn)
    expect(table.seat(seat).locator(".presence")).to_be_visible()
    expect(table.seat(seat).locator(".clock")).to_be_visible()
    ok(away.put("me/vacation/", {"days": 3}))
    expect(table.seat(seat)).to_contain_text("On vacation until")
    expect(table.seat(seat).locator(".clock")).to_be_hidden()

    server.run("shell", "--no-imports", "-c", END_VACATION.format(id=match.id))
    page.clock.fast_forward(4 * 24 * 3600 * 1000)
    expect(table.seat(seat)).not_to_contain_text("On vacation")
    expect(table.seat(seat).locator(".clock")).to_be_visible()


def test_what_i_saw_is_reported_when_my_turn_arrives_and_when_i_leave(server, new_page):
    match = Match(sign_up(server), sign_up(server))
    me = match.off_turn
    table = TablePage(new_page(), match, me)
    match.pass_turn()
    arrived = table.catch_up()["version"]
    wait_for(lambda: match.view(me)["you"]["seen"] == arrived)

    table.play_move()
    drawn = table.catch_up()
    table.page.wait_for_timeout(1000)
    assert match.view(me)["you"]["seen"] == arrived
    table.page.goto("/")
    wait_for(lambda: match.view(me)["you"]["seen"] == drawn["version"])


def test_a_player_who_is_out_gets_no_recap_of_the_later_turns(server, new_page):
    match = Match(*(sign_up(server) for _ in range(3)))
    leaver = match.on_turn
    match.resign(leaver)
    for _ in range(3):
        match.pass_turn()

    table = TablePage(new_page(), match, leaver)
    wait_for(lambda: match.view(leaver)["you"]["seen"] == match.view()["version"])
    expect(table["#recap-sheet"]).to_be_hidden()
