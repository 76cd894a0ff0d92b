"""One caller's games with bots neither hold up another's nor grow without bound."""

import pytest

from accounts.models import User
from games.models import LoggedEvent
from games.play.jobs import play_bots
from games.play.work import WORK
from tests.games.tournaments.helpers import Cup
from tests.support.callers import ok, person, refusal
from tests.support.games import DRAW, Match
from tests.support.rigging import bar_closing

pytestmark = pytest.mark.django_db


def neighbours(count):
    people = [person() for _ in range(count)]
    User.objects.filter(username__in=[one.username for one in people]).update(address_key="one")
    return people


def waiting_for_bots(player, bots=1):
    match = Match(player, bots=["medium"] * bots)
    bar_closing(match)
    if match.view()["turn"] == 0:
        match.pass_turn()
    return match


def games_in_order_of_turns():
    """Lets the bots play, and names the game of each of their turns."""
    before = set(LoggedEvent.objects.values_list("game", "number"))
    play_bots.run()
    turns = LoggedEvent.objects.filter(type="discarded").order_by("at")
    return [turn[0] for turn in turns.values_list("game", "number") if turn not in before]


@pytest.mark.parametrize("crowd", [lambda: [person()] * 6, lambda: neighbours(6)])
def test_a_bot_waits_for_one_turn_of_a_caller_with_many_games(crowd):
    theirs = [waiting_for_bots(player).id for player in crowd()]
    mine = waiting_for_bots(person()).id
    assert games_in_order_of_turns() == [theirs[0], mine, *theirs[1:]]


def test_one_run_plays_every_bot_up_to_the_person():
    match = waiting_for_bots(person(), bots=3)
    play_bots.run()
    assert match.view()["turn"] == 0
    assert match.table.game.bot_due_at is None


def order(match, **orders):
    return match.players[0].put(f"{match.path}orders/", {"hand_number": 1} | orders)


def test_orders_cost_what_they_can_set_off_and_changing_them_costs_nothing(settings):
    player = person()
    matches = [waiting_for_bots(player, bots=7) for _ in range(WORK.count // (10 * 2 * 8) + 1)]
    settings.THROTTLE = True

    for _ in range(20):
        ok(order(matches[0], close=False))
    answers = [order(match) for match in matches[1:]]
    assert {answer.status_code for answer in answers[:-1]} == {200}
    assert refusal(answers[-1]) == (429, "throttled")
    assert matches[-1].view()["you"]["orders"] is None


def test_neighbours_who_used_it_up_can_still_finish_a_turn_resign_and_play_people(settings):
    ana, luis = neighbours(2)
    begun, not_begun = (Match(ana, bots=["easy"]) for _ in range(2))
    between_people = Match(ana, luis)
    settings.THROTTLE = True
    drawn = ok(begun.move(ana, DRAW), 201)["you"]["drawn"]
    WORK.shared.spend("one", WORK.shared.count - 2)

    assert refusal(not_begun.move(ana, DRAW)) == (429, "throttled")
    ok(begun.move(ana, {"type": "discard", "card": drawn}), 201)
    not_begun.resign(ana)
    between_people.pass_turn()


def enter_a_new_contest(player):
    contest = ok(player.post("contests/", {"rules": {"hands": 10}}), 201)
    return player.post(f"contests/{contest['id']}/play/")


def call_a_tournament(player):
    names = [f"Player {number}" for number in range(256)]
    terms = {"name": "Open", "format": "swiss", "in_person": True, "names": "\n".join(names)}
    return player.post("tournaments/", terms)


def open_a_table_of_eight(player):
    return player.post("games/", {"seats": 8, "bots": ["medium"] * 7})


@pytest.mark.parametrize(
    ("call", "granted"),
    [(enter_a_new_contest, 1), (call_a_tournament, 2), (open_a_table_of_eight, 48)],
)
@pytest.mark.sqlite
def test_what_stores_much_is_granted_few_times_a_minute(settings, call, granted):
    player = person()
    settings.THROTTLE = True
    assert [call(player).status_code for _ in range(granted + 1)] == [201] * granted + [429]


def test_a_tournament_charges_for_its_tables_on_entry_and_then_never_stalls(settings):
    cup = Cup("swiss", rounds=3, turn_seconds=86400)
    *entrants, late = neighbours(5)
    settings.THROTTLE = True
    WORK.shared.spend("one", WORK.shared.count - 4 * 3 * 5)
    for player in entrants:
        cup.enter(player)
    assert late.post(f"{cup.path}join/", {"invite": cup.invite}).status_code == 429
    cup.enter(entrants[0])  # Entering again is free.
    ended = cup.start().play_out()
    assert (ended["status"], ended["entrants"], ended["round"]) == ("finished", 4, 3)


def test_a_review_costs_by_its_moves(settings):
    match = Match(*neighbours(2))
    for _ in range(4):
        match.pass_turn()
    match.resign(match.on_turn)
    settings.THROTTLE = True
    WORK.shared.spend("one", WORK.shared.count - 2 * 4)
    answers = [player.post(f"{match.path}review/") for player in match.players]
    assert [answer.status_code == 429 for answer in answers] == [False, True]


def test_a_refused_call_leaves_room_for_smaller_ones(settings):
    player = person()
    settings.THROTTLE = True
    assert [enter_a_new_contest(player).status_code for _ in range(2)] == [201, 429]
    ok(open_a_table_of_eight(player), 201)
