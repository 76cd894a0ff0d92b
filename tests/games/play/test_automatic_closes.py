"""Neither a timeout nor standing orders make a close that the table would warn of."""

from dataclasses import replace

import pytest

from games.engine.cards import parse_card
from games.engine.log import states
from games.engine.sight import view_of
from games.play.stakes import close_warning
from games.play.view import stored_events
from tests.games.play.test_stakes import ready_to_close, time_out
from tests.support.callers import ok, person
from tests.support.games import Match
from tests.support.rigging import give, renamed, store

pytestmark = pytest.mark.django_db


def order(match, player):
    return ok(player.put(f"{match.path}orders/", {"hand_number": match.table.state.hand_number}))


def rig(match, player, hand, *, stock, discard, total=98):
    """Against 40 points, with `stock` and `discard` on top of their piles."""
    seat = match.players.index(player)
    give(match, seat, hand)
    state = match.table.state
    for pile, place, card in (("stock", 0, stock), ("discards", -1, discard)):
        there, wanted = getattr(state, pile)[place], parse_card(card)
        state = renamed(state, {there: wanted, wanted: there})
    totals = (total, 40) if seat == 0 else (40, total)
    store(match, replace(state, standings=replace(state.standings, totals=totals)))


@pytest.fixture
def match():
    return Match(rules={"close_in_first_round": True})


def on_the_brink(match, player, total=98):
    """The stock's top card gives a close for 3."""
    rig(match, player, "5o 5c 5e 10b 11b 3c 12e", stock="12b", discard="7o", total=total)


def tempted(match, player):
    """The top discard melds nothing, but gives a close for 3."""
    rig(match, player, "5o 5c 5e 10b 11b 12b 12e", stock="7o", discard="3c")


def last_moves(match, player):
    return [(event["type"], event.get("source")) for event in match.events(player)[-2:]]


def test_orders_stop_at_the_close_and_given_again_play_on_without_closing(match):
    player, other = match.on_turn, match.off_turn
    on_the_brink(match, player)
    view = order(match, player)
    you = view["you"]

    assert (view["turn"], view["phase"], you["drawn"]) == (you["seat"], "discard", "12b")
    assert (you["orders"], you["orders_stopped"]) == (None, True)
    assert view["legal_moves"][-1]["warning"] == "out"
    assert match.view(other)["you"]["orders_stopped"] is False

    view = order(match, player)
    assert last_moves(match, player) == [("drew", "stock"), ("discarded", None)]
    assert (view["you"]["orders"]["close"], view["you"]["orders_stopped"]) == (False, False)
    match.pass_turn()
    assert (match.on_turn, match.view()["hands_scored"]) == (other, 0)


def test_the_player_is_told_and_has_a_whole_turn_and_may_still_close(match):
    player, other = match.off_turn, match.on_turn
    order(match, player)
    rig(match, player, "5o 5c 5e 10b 11b 3c 12e", stock="12b", discard="7o")
    ok(match.move(other, {"type": "draw", "source": "discard"}), 201)
    ok(match.move(other, {"type": "discard", "card": "7o"}), 201)

    told = player.read_all("notifications/")[-1]
    assert (told["type"], told["details"]) == ("your_turn", {"orders_stopped": True})
    assert match.hours_left == 24
    view = ok(match.move(player, {"type": "close", "card": "12e"}), 201)
    assert (view["status"], view["you"]["orders_stopped"]) == ("finished", False)


def test_orders_stop_before_a_discard_that_gives_such_a_close(match):
    player = match.on_turn
    tempted(match, player)
    view = order(match, player)
    assert (view["phase"], view["you"]["orders_stopped"]) == ("draw", True)

    order(match, player)
    assert last_moves(match, player) == [("drew", "stock"), ("discarded", None)]


@pytest.mark.parametrize("position", [on_the_brink, tempted])
def test_a_timeout_draws_from_the_stock_and_discards(match, position):
    player = match.on_turn
    position(match, player)
    time_out(match)
    assert last_moves(match, player) == [("drew", "stock"), ("discarded", None)]


def test_a_timeout_finishes_the_turn_that_orders_handed_back(match):
    player = match.on_turn
    on_the_brink(match, player)
    order(match, player)
    time_out(match)
    view = match.view(player)
    assert (view["discard_top"], view["you"]["orders_stopped"]) == ("12e", False)


@pytest.mark.parametrize("play", [time_out, lambda match: order(match, match.on_turn)])
@pytest.mark.parametrize(
    ("totals", "rules", "closes"),
    [
        ((96, 0), {}, True),
        ((97, 90), {}, False),
        ((97, 90, 0), {"reentries": 1}, False),
        ((6, 10), {"hands": 1}, True),
        ((7, 10), {"hands": 1}, False),
    ],
)
@pytest.mark.sqlite
def test_they_close_exactly_where_the_table_gives_no_warning(play, totals, rules, closes):
    match, close = ready_to_close(totals, rules)
    play(match)
    assert bool(match.view()["hands_scored"]) == ("warning" not in close) == closes


@pytest.mark.parametrize("rules", [{"limit": 20}, {"hands": 3}])
@pytest.mark.sqlite
def test_no_game_played_by_orders_has_a_warned_close(rules):
    stops, closes, people = 0, 0, [person() for _ in range(4)]
    for game in range(30):
        match = Match(*people[: 2 + game % 3], rules=rules)
        while (turn := match.table.state.turn) is not None:
            stops += order(match, match.players[turn])["you"]["orders_stopped"]
        events = [event for _, _, event in stored_events(match.id)]
        for before, event in zip(states(events), events[1:], strict=False):
            if event.type == "closed":
                card = parse_card(event.revealed()["card"])
                closing = view_of(before, before.turn).closes[card]
                assert not close_warning(before.rules, before.standings, before.turn, closing)
                closes += 1
    assert closes > stops > 0
