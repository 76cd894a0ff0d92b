"""Five to eight seats, through everything that has seats."""

import csv
import random

import pytest

from accounts.notifications import wording
from games.clocks.deadlines import sweep
from games.engine.cards import cards_in, minus
from games.engine.log import rebuild
from games.engine.rules import PRESETS
from games.engine.standings import SEAT_COUNTS
from games.history.verifier.reading import NotARecord, read_record
from games.history.verifier.verify import differences
from games.lobby.length import likely_turns
from games.play.view import stored_events
from games.review.jobs import review_games
from tests.games.history.conftest import play_out, record_of
from tests.support.callers import Caller, ok, person, refusal
from tests.support.games import Match

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


def family(seats=8, **terms):
    return Match(*(person() for _ in range(seats)), **terms)


@pytest.mark.parametrize(("seats", "decks", "stock"), [(4, 1, 11), (5, 2, 44), (8, 2, 23)])
def test_five_get_a_second_deck_and_keep_their_preset(seats, decks, stock):
    view = family(seats, rated=True).view()
    assert (view["rules"]["decks"], view["stock"], view["preset"]) == (decks, stock, "tradicional")


def test_a_second_deck_that_nobody_needs_is_a_house_rule():
    asked = person().post("games/", {"seats": 4, "rated": True, "rules": {"decks": 2}})
    assert list(asked.json()["errors"]) == ["rated"]


@pytest.mark.parametrize(
    ("seats", "came", "rules", "decks"), [(6, 4, {}, 1), (6, 5, {}, 2), (4, 2, {"decks": 2}, 2)]
)
def test_a_table_that_starts_short_has_the_decks_for_those_who_came(seats, came, rules, decks):
    match = Match(*(person() for _ in range(came)), seats=seats, rules=rules)
    ok(match.players[0].post(f"{match.path}start/"))
    view = match.view()
    assert (view["rules"]["decks"], view["stock"]) == (decks, 40 * decks - 7 * came - 1)


@pytest.mark.parametrize("rules", [{}, {"wild": "jokers", "starter_cards": 8, "throw_back": False}])
def test_a_troubled_game_of_eight_is_rebuilt_verified_replayed_and_reviewed(rules):
    match = family(rules={"hands": 2, "chinchon": -25, **rules})
    play_out(match, random.Random(1), trouble=0.1)
    me, record = match.players[0], record_of(match)
    assert "timed_out" in {event["type"] for event in record["events"]}
    assert rebuild(event for _, _, event in stored_events(match.id)) == match.table.state
    assert differences(read_record(record)) == []
    with pytest.raises(NotARecord, match="decks"):
        read_record(record | {"rules": PRESETS["corta"].to_record()})

    assert len(ok(me.get(f"{match.path}sheet/"))["players"]) == 8
    dealt = ok(me.get(f"{match.path}replay/"))["frames"][0]
    shown = [sorted(sum(player["melds"], player["loose"])) for player in dealt["players"]]
    assert shown == [sorted(hand) for hand in record["events"][1]["hands"]]
    ok(me.post(f"{match.path}review/"), 202)
    for _ in range(5):
        review_games.run()
    assert ok(me.get(f"{match.path}review/"))["progress"] == 1


def test_orders_and_timeouts_go_round_a_table_of_eight():
    match = family()
    first = match.view()["turn"]
    for seat, player in enumerate(match.players):
        if seat != first:
            keep = match.view(player)["you"]["hand"][:2]
            orders = {"hand_number": 1, "close": False, "keep": keep}
            ok(player.put(f"{match.path}orders/", orders))
    match.let_pass(days=1, seconds=1)
    sweep()
    thrown = [event["seat"] for event in match.events() if event["type"] == "discarded"]
    assert thrown == [(first + step) % 8 for step in range(8)]
    assert match.notices(match.players[first])[-2:] == ["timeout", "your_turn"]


def test_a_notification_names_two_of_seven_rivals():
    match = family()
    me = match.on_turn
    one, two, *_ = (player.username for player in match.players if player is not me)
    [line] = wording.lines([me.user.inbox.notifications.get(type="your_turn")])
    assert line.text == f"It is your turn against {one}, {two} and 5 others"


def test_a_rival_cannot_tell_that_a_twin_was_kept():
    """Whoever takes a card and throws its code looks the same, whether or not they hold another."""
    match = family()
    for _ in range(30):
        state = match.table.state
        seat, top = state.turn, match.view()["discard_top"]
        if state.discards[-1] in cards_in(minus(state.hands[seat], state.picked[seat])):
            break
        match.pass_turn()
    player = match.players[seat]
    taken = ok(match.move(player, {"type": "draw", "source": "discard"}), 201)
    assert taken["you"]["hand"].count(top) == 2
    assert taken["legal_moves"].count({"type": "discard", "card": top}) == 1
    after = ok(match.move(player, {"type": "discard", "card": top}), 201)
    assert after["you"]["hand"].count(top) == 1
    assert match.table.state.picked == state.picked


def test_the_spreadsheet_keeps_the_opponents_together():
    match = family()
    me, *rivals = match.players
    for rival in rivals:
        match.resign(rival)
    text = me.get(f"players/{me.username}/games/csv/").getvalue().decode("utf-8-sig")
    [row] = csv.DictReader(text.splitlines())
    assert list(row)[4:12] == [*(f"Opponent {number}" for number in range(1, 8)), "Hands"]
    assert list(row)[-1] == "Note"
    assert (row["Opponent 7"], row["Rules"]) == (f"{rivals[-1].username} [0]", "traditional")


def test_every_size_of_table_has_an_estimate():
    for rules in PRESETS.values():
        assert all(20 < likely_turns(rules, seats) < 200 for seats in SEAT_COUNTS)


@pytest.mark.parametrize(
    ("hands", "rules", "field", "says"),
    [
        (["5c 5c 5o 1e 2e 3e 4b", "5c 1o 2o 3o 4o 6o 7o"], {"decks": 2}, "hands", "three times"),
        (["5c 5c 5o 1e 2e 3e 4b"] * 5, {"decks": 1}, "rules", "enough for 4 players, not 5"),
        (["5c 5c 5o 1e 2e 3e 4b"] * 9, {}, "hands", "2 to 8 hands, not 9"),
    ],
)
def test_the_scorer_says_why_the_decks_do_not_suffice(hands, rules, field, says):
    answer = Caller().post("showdowns/", {"hands": [h.split() for h in hands], "rules": rules})
    assert refusal(answer) == (400, "invalid")
    assert says in answer.json()["errors"][field][0]
