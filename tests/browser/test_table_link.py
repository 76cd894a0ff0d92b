"""The table when the network, the server or the phone's clock lets it down."""

import re
import time
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.table import TablePage
from tests.support.callers import ok, sign_up
from tests.support.games import Match
from tests.support.server import wait_for

DRAW = {"type": "draw", "source": "stock"}


def types(match, after):
    return [event["type"] for event in match.events(after=after)]


def forgive_the_network(page):
    page.errors[:] = [error for error in page.errors if not re.search("net::ERR|WebSocket", error)]


def test_a_page_in_step_makes_no_request_but_its_moves(server, new_page):
    match = Match(sign_up(server), sign_up(server))
    tables = [TablePage(new_page(), match, caller) for caller in [*match.players, None]]
    requests = [[] for _ in tables]
    for table, made in zip(tables, requests, strict=True):
        expect(table[".presence.here"].first).to_be_visible()
        table.page.wait_for_load_state("networkidle")
        table.page.on("request", lambda request, made=made: made.append(request))

    for _ in range(4):
        seat = match.view()["turn"]
        version = tables[seat].catch_up()["version"]
        wait_for(lambda s=seat, v=version: match.view(match.players[s])["you"]["seen"] == v)
        tables[seat].play(DRAW)
        tables[seat].play({"type": "discard", "card": tables[seat].catch_up()["you"]["drawn"]})
        for table in tables:
            table.catch_up()

    calls = [[each.url for each in made if each.resource_type != "image"] for made in requests]
    moves = [f"{server.url}/api/v1/{match.path}moves/"] * 4
    assert calls == [moves, moves, []]


def test_a_move_made_offline_is_played_once_on_coming_back(server, new_page):
    match = Match(sign_up(server), sign_up(server))
    table = TablePage(new_page(language="en"), match, match.on_turn, by="touch")
    table.play(DRAW)
    view = table.catch_up()

    table.page.context.set_offline(True)
    expect(table["#link-lost"]).to_have_text("No connection. Trying again…")
    table.start({"type": "discard", "card": view["you"]["drawn"]})
    expect(table["#link-lost"]).to_contain_text("Your move will be sent")
    assert types(match, view["version"]) == []

    table.page.context.set_offline(False)
    expect(table.felt).to_have_attribute("data-version", str(view["version"] + 1))
    expect(table["#link-lost"]).to_be_empty()
    match.play_turn()
    table.play_move()
    assert types(match, view["version"]) == ["discarded", "drew", "discarded", "drew"]
    forgive_the_network(table.page)


def test_a_move_whose_answer_was_lost_is_not_doubled(server, new_page):
    match = Match(sign_up(server), sign_up(server))
    page, keys = new_page(), []

    def lose_the_first_answer(route):
        keys.append(route.request.headers["idempotency-key"])
        answer = route.fetch()
        route.abort() if len(keys) == 1 else route.fulfill(response=answer)

    # With a deaf socket, only the repeat can tell the page that its move arrived.
    page.route_web_socket(re.compile("/games/"), lambda socket: None)
    page.route("**/moves/", lose_the_first_answer)
    table = TablePage(page, match, match.on_turn)
    before = table.catch_up()["version"]
    table.start(DRAW)

    expect(table.cards).to_have_count(8)
    assert keys == [keys[0]] * 2
    assert types(match, before) == ["drew"]
    expect(table["#problem"]).to_be_empty()
    forgive_the_network(page)


def test_a_refused_move_says_why_and_the_table_catches_up(server, new_page):
    match = Match(sign_up(server), sign_up(server))
    page = new_page()
    page.route_web_socket(re.compile("/games/"), lambda socket: None)
    table = TablePage(page, match, match.on_turn)
    match.play_move()  # from another device
    table.start(DRAW)

    expect(table["#problem"]).not_to_be_empty()
    expect(table.cards).to_have_count(8)
    assert ["409" in error for error in page.errors] == [True]
    page.errors.clear()


def test_the_game_goes_on_after_the_server_is_killed(own_server, new_page):
    match = Match(sign_up(own_server), sign_up(own_server))
    table = TablePage(new_page(site=own_server), match, match.on_turn)
    table.play(DRAW)
    view = table.catch_up()

    own_server.kill()
    expect(table["#link-lost"]).to_contain_text("No connection")
    table.start({"type": "discard", "card": view["you"]["drawn"]})
    own_server.start()

    expect(table.felt).to_have_attribute("data-version", str(view["version"] + 1))
    match.play_turn()
    expect(table["#prompt"]).to_contain_text("Your turn")
    expect(table["#link-lost"]).to_be_empty()
    assert types(match, view["version"]) == ["discarded", "drew", "discarded"]
    forgive_the_network(table.page)


def test_the_clock_is_the_servers_whatever_the_phone_says(server, new_page):
    match = Match(sign_up(server), sign_up(server), turn_seconds=600)
    page = new_page()
    page.clock.set_system_time(datetime.now(UTC) + timedelta(days=3))
    table = TablePage(page, match, match.on_turn)
    about_ten_minutes = re.compile(r"^(10:00|[89]:\d\d)$")
    expect(table["#seat-bottom .clock"]).to_have_text(about_ten_minutes)

    with page.expect_response("**/healthz"):
        page.clock.set_system_time(datetime.now(UTC) - timedelta(hours=5))
    expect(table["#seat-bottom .clock"]).to_have_text(about_ten_minutes)


def test_the_time_that_the_page_took_to_load_is_not_given_back(server, new_page):
    def slowly(route):
        time.sleep(4)
        route.continue_()

    match = Match(sign_up(server), sign_up(server), turn_seconds=600)
    page = new_page()
    page.route("**/table/main*.js", slowly)
    table = TablePage(page, match, match.on_turn)
    deadline = datetime.fromisoformat(match.view()["deadline"])

    def shows_the_time_left():
        left = (deadline - datetime.now(UTC)).total_seconds()
        minutes, seconds = map(int, table["#seat-bottom .clock"].inner_text().split(":"))
        return abs(60 * minutes + seconds - left) < 2.5

    wait_for(shows_the_time_left)


def test_a_seat_shows_whether_its_player_is_at_the_table(server, new_page):
    match = Match(sign_up(server), sign_up(server))
    table = TablePage(new_page(language="en"), match, match.players[0])
    dot = table.seat(1).locator(".presence")
    expect(dot).to_have_accessible_name("Not looking")
    with server.socket(f"{match.path}?presence=1", match.players[1].token):
        expect(dot).to_have_accessible_name("At the table")
    expect(dot).to_have_accessible_name("Not looking")


def leave_a_draw_unanswered(server, page, arrives):
    """Gives the table, which is closed by now, and the list that the keys of its moves go to."""
    match, keys = Match(sign_up(server), sign_up(server)), []

    def lose(route):
        keys.append(route.request.headers["idempotency-key"])
        if arrives:
            route.fetch()
        route.abort()

    page.route_web_socket(re.compile("/games/"), lambda socket: None)
    page.route("**/moves/", lose)
    table = TablePage(page, match, match.on_turn)
    table.start(DRAW)
    expect(table["#link-lost"]).to_contain_text("Your move will be sent")
    page.goto("about:blank")
    page.unroute("**/moves/")
    forgive_the_network(page)
    return table, keys


def test_a_move_that_waits_for_the_network_outlives_its_page(server, new_page):
    table, keys = leave_a_draw_unanswered(server, new_page(), arrives=False)
    with table.page.expect_request("**/moves/") as again:
        table.open()
    assert again.value.headers["idempotency-key"] == keys[0]
    expect(table.cards).to_have_count(8)
    assert types(table.match, 2) == ["drew"]


def test_a_waiting_move_that_came_too_late_is_owned_up_to_once(server, new_page):
    table, _ = leave_a_draw_unanswered(server, new_page(), arrives=False)
    ok(table.match.move(table.caller, {"type": "draw", "source": "discard"}), 201)
    table.open()
    expect(table["#problem"]).to_contain_text("Your last move did not arrive")
    table.open()
    expect(table["#problem"]).to_be_empty()
    assert types(table.match, 2) == ["drew"]


def test_a_waiting_move_that_had_arrived_is_left_alone(server, new_page):
    table, _ = leave_a_draw_unanswered(server, new_page(), arrives=True)
    table.open()
    expect(table.cards).to_have_count(8)
    expect(table["#problem"]).to_be_empty()
    assert types(table.match, 2) == ["drew"]
