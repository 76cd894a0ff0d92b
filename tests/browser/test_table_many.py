"""The table for five to eight, and the rules that came with two decks."""

from collections import Counter

from playwright.sync_api import expect

from tests.browser.checks import TOUCH_PX, serious_faults
from tests.browser.legibility import (
    ALIKE,
    NARROW,
    REACHABLE,
    SIDEWAYS,
    SPILL,
    UPRIGHT,
    expect_legible,
    expect_told_apart,
    large_text,
)
from tests.browser.table import TablePage, my_turn_with_a_bot
from tests.support.callers import ok, sign_up
from tests.support.games import DRAW, Match, sensible_move

FAMILY = [*ALIKE, "AbueloWenceslao", "AbueloWilfredo", "Inmaculada", "Paco"]
TAKE = {"type": "draw", "source": "discard"}
# The waits that the table asks for between events, which no slow machine can make longer.
NOTE_PAUSES = """{
    const original = setTimeout;
    window.pauses = [];
    window.setTimeout = (action, ms) => {
        if (/at pause /.test(new Error().stack)) pauses.push(ms);
        return original(action, ms);
    };
}"""


def each(table, selector, attribute):
    return table[selector].evaluate_all(f"all => all.map((one) => one.getAttribute('{attribute}'))")


def take_and_keep(match, throwing=None):
    """The player on turn takes the discard, and throws `throwing` or some other card."""
    player = match.on_turn
    you = ok(match.move(player, TAKE), 201)["you"]
    thrown = throwing or next(card for card in you["hand"] if card != you["drawn"])
    ok(match.move(player, {"type": "discard", "card": thrown}), 201)
    return you["drawn"]


def test_eight_seats_fit_from_the_deal_to_the_replay(own_server, new_page):
    people = [sign_up(own_server, name, language="es") for name in FAMILY]
    match = Match(*people, preset="rioplatense", rules={"hands": 1}, turn_seconds=600)
    seat = match.view()["turn"]
    taken = {(seat + step) % 8: [take_and_keep(match)] for step in range(8)}
    take_and_keep(match)
    after, me = (seat + 2) % 8, (seat + 1) % 8
    del taken[seat], taken[me]
    match.play_move()
    table = TablePage(new_page(site=own_server), match, people[me])
    page = table.page
    table.catch_up()

    def expect_all_in_sight():
        expect_told_apart(page, ".seat .short-name", 8)
        expect_legible(page, ".seat-total, .neighbour, .clock:not([hidden]), #prompt, #loose")
        assert table.felt.evaluate(SPILL) == [0, 0], page.viewport_size
        for control in page.evaluate(REACHABLE):
            assert control["whole"], (page.viewport_size, control)
            assert min(control["width"], control["height"]) >= TOUCH_PX, control

    for screen in (SIDEWAYS, NARROW, {"width": 1280, "height": 800}, UPRIGHT):
        page.set_viewport_size(screen)
        expect_all_in_sight()
        middle = screen["width"] / 3
        assert table.seat(seat).bounding_box()["x"] < middle < table.seat(after).bounding_box()["x"]
    with large_text(page):
        expect_all_in_sight()
    assert round(table.cards.first.bounding_box()["width"]) == 70  # as at two seats
    for rival, cards in taken.items():
        assert each(table, f'.seat[data-seat="{rival}"] [data-taken]', "data-taken") == cards
    expect(table.seat(seat)).to_contain_text("Antes de ti")
    expect(table.seat(after)).to_contain_text("Después de ti")
    assert serious_faults(page) == []

    # A card that is thrown again leaves its seat, and a player who leaves is nobody's neighbour.
    match.play_move()
    kept = take_and_keep(match, throwing=taken[after][0])
    table.catch_up()
    assert each(table, f'.seat[data-seat="{after}"] [data-taken]', "data-taken") == [kept]
    assert each(table, ".on-turn", "data-seat") == [str((after + 1) % 8)]
    assert serious_faults(page) == []

    page.goto("about:blank")
    closer = match.play_to_the_end()["last_showdown"]["closer"]
    page.goto(table.address)
    table.catch_up()
    for screen in (SIDEWAYS, UPRIGHT):
        page.set_viewport_size(screen)
        expect_told_apart(page, "#ending-places .short-name", 8)
        assert table.felt.evaluate(SPILL) == [0, 0]
    table["#ending [data-last-showdown]"].click()
    first = [*dict.fromkeys([str(closer), str(me)])]
    assert each(table, "dialog[open] .showdown-player", "data-seat")[: len(first)] == first
    for screen in (SIDEWAYS, UPRIGHT):
        page.set_viewport_size(screen)
        expect_told_apart(page, "dialog[open] .showdown-head > strong", 8)
        expect_legible(page, "dialog[open] :is(.showdown-score, .badge)")
        assert table["#showdown-body"].evaluate(SPILL) == [0, 0]
    hands = "all => all.map((hand) => hand.querySelectorAll('.card').length)"
    assert table["dialog[open] .showdown-hand"].evaluate_all(hands) == [7] * 8
    assert serious_faults(page) == []

    for screen in (SIDEWAYS, UPRIGHT):
        page.set_viewport_size(screen)
        page.goto(f"{table.address}replay/?move=5")
        expect(table[".replay-seat"]).to_have_count(8)
        expect_told_apart(page, ".replay-name .short-name", 8)
        expect_legible(page, ".replay-points, #caption")
        seats, bar = (table[part].bounding_box() for part in (".replay-seats", ".replay-bar"))
        assert seats["y"] + seats["height"] <= bar["y"]


def test_what_gave_way_to_a_long_clock_returns_when_it_loses_a_digit(own_server, new_page):
    people = [sign_up(own_server, name, language="es") for name in FAMILY]
    match = Match(*people, preset="rioplatense", rules={"hands": 1}, turn_seconds=900)
    for _ in range(9):
        take_and_keep(match)
    match.play_move()
    page = new_page(site=own_server, viewport=NARROW)
    page.clock.install()
    table = TablePage(page, match, match.on_turn)
    table.catch_up()
    expect(table[".neighbour:visible"]).to_have_count(0)
    page.clock.fast_forward("06:00")
    expect(table[".neighbour:visible"]).to_have_count(2)


def test_my_neighbours_are_those_who_are_still_in(server, new_page):
    match = Match(*(sign_up(server) for _ in range(5)))
    table = TablePage(new_page(language="en"), match, match.players[0])
    match.resign(match.players[1])
    table.catch_up()
    expect(table.seat(2)).to_contain_text("After you")
    expect(table.seat(4)).to_contain_text("Before you")
    expect(table[".neighbour"]).to_have_count(2)


def test_seven_bots_take_under_three_seconds(server, new_page):
    me, page = sign_up(server), new_page(reduced_motion="no-preference")
    page.context.add_init_script(NOTE_PAUSES)
    match = Match(me, bots=["easy"] * 7, rules={"close_loose_cards": 0})
    match.play_until(lambda view: view["turn"] == 0)
    table = TablePage(page, match, me)
    table.play_move()
    version = table.catch_up()["version"]
    page.evaluate("pauses.length = 0")
    table.play_move()
    match.play_until(lambda view: view["turn"] == 0)
    table.catch_up()
    pauses = page.evaluate("pauses")
    # If one of them closes, more than seven play before my next turn.
    turns = sum(event["type"] == "drew" for event in match.events(after=version))
    assert turns >= 7
    assert 0 < 7 * sum(pauses) / turns < 3000


def drawing_a_twin(server):
    """A game whose player on turn has drawn a card that they already held, and that card."""
    people = sign_up(server), sign_up(server)
    while True:
        match = Match(*people, rules={"decks": 2})
        for _ in range(10):
            player = match.on_turn
            you = ok(match.move(player, DRAW), 201)["you"]
            if Counter(you["loose"])[you["drawn"]] == 2:
                return match, you["drawn"]
            ok(match.move(player, {"type": "discard", "card": you["drawn"]}), 201)


def test_twins_are_told_apart_chosen_and_dragged_one_by_one(server, new_page):
    match, code = drawing_a_twin(server)
    me = match.on_turn
    table = TablePage(new_page(language="en"), match, me, by="touch")
    table.catch_up()
    old, new = (table.card(code).filter(has_text=mark) for mark in ("1st", "2nd"))
    assert "copy 1 of 2" in old.get_attribute("aria-label")
    assert "copy 2 of 2, new" in new.get_attribute("aria-label")
    expect(table["#hand .new"]).to_have_count(1)
    for twin in (old, new):
        table.press(twin)
        expect(twin).to_have_attribute("aria-pressed", "true")
        expect(table[".selected"]).to_have_count(1)
    table.press(new)

    table.drag(old, table.cards.first)
    table.drag(new, table.cards.last)
    order = table.hand
    assert (order[0], order[-1]) == (code, code)
    table.drag(old, table["#discard"])
    expect(table.felt).to_have_attribute("data-step", "")
    expect(table["#prompt"]).to_contain_text("is playing")
    assert table.catch_up()["discard_top"] == code
    assert table.hand == order[1:]
    table.open()
    assert table.hand == order[1:]

    # Taken back from the pile, it is announced as a twin; in the replay only that copy is marked.
    rival = match.on_turn
    ok(match.move(rival, TAKE), 201)
    ok(match.move(rival, {"type": "discard", "card": code}), 201)
    table.catch_up()
    table.play(TAKE)
    expect(table["#announcer"]).to_contain_text("You now hold both copies.")
    assert table.hand == [*order[1:], code]
    version = match.view()["version"]
    match.resign(rival)
    table.page.goto(f"{table.address}replay/?move={version}")
    expect(table[f'.acting [data-card="{code}"]']).to_have_count(2)
    assert each(table, ".moved", "data-card") == [code]


def test_a_starter_with_eight_cards_discards_first_in_every_hand(server, new_page):
    rules = {"starter_cards": 8, "limit": 500, "chinchon": -50}
    match = Match(sign_up(server), sign_up(server), rules=rules)
    starter, next_starter = match.on_turn, match.off_turn
    table = TablePage(new_page(language="en"), match, starter, by="keys")
    expect(table["#prompt"]).to_have_text("You start with eight: discard one.")
    expect(table["#discard"]).to_have_attribute("aria-label", "Discard pile: empty")
    expect(table["#hand .new"]).to_have_count(0)
    table.play_move()
    match.play_until(lambda _: sensible_move(match.view(match.on_turn))["type"] == "close")

    table = TablePage(new_page(language="en"), match, next_starter)
    table.catch_up()
    match.play_move()
    table.catch_up()
    expect(table.cards).to_have_count(8)
    expect(table["#prompt"]).to_have_text("You start with eight: discard one.")
    assert table.felt.evaluate(SPILL) == [0, 0]


def test_win_at_is_warned_of_offered_and_explained(server, new_page):
    rules = {"win_at": -10, "close_loose_cards": 0, "chinchon": -50, "wild": "jokers"}
    match = Match(sign_up(server), sign_up(server), rules=rules)
    match.play_until(lambda _: sensible_move(match.view(match.on_turn))["type"] == "close")
    rival = match.off_turn.username
    table = TablePage(new_page(language="en"), match, match.on_turn)
    table.catch_up()
    expect(table["h1"]).to_contain_text("\N{MINUS SIGN}10 wins")
    expect(table["#stakes"]).to_have_text(f"{rival} wins by closing with all seven.")
    expect(table["#prompt"]).to_have_text("Close and you win the game!")
    table.play_move()
    table.catch_up()
    expect(table["#ending-reason"]).to_contain_text("\N{MINUS SIGN}10 or lower wins at once")


def test_the_guide_teaches_the_rules_of_this_table(server, new_page):
    match, me = my_turn_with_a_bot(server, rules={"decks": 2, "starter_cards": 8, "win_at": -50})
    table = TablePage(new_page(language="en"), match, me, query="?guide=1")
    for lesson in ("A set", "A run", "To close", "a twin", "eight cards", "\N{MINUS SIGN}50"):
        expect(table["#guide-text"]).to_contain_text(lesson)
        table["#guide-next"].click()
