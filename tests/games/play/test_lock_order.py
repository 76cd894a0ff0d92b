"""What changes several games at once must not deadlock with what goes on beside it."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.utils import timezone

from accounts.notifications import inbox
from accounts.services import closing, guests, relations
from games.bots.plain import plain_move
from games.clocks import uptime
from games.engine.moves import Close, Resign
from games.engine.sight import view_of
from games.lobby import seating
from games.lobby.creation import open_table
from games.lobby.terms import Terms
from games.models import Game, Heartbeat
from games.moderation import sanctions
from games.play import moves, seen, vacations
from games.play.tables import Table, locked_table
from games.rankings.models import RatingChange
from games.social.challenges import challenge
from tests.support.callers import person
from tests.support.server import wait_for

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.postgresql,
    pytest.mark.usefixtures("any_order_of_receivers"),
]

# Games are locked by id, and inboxes in the order in which their people signed up.
FIRST, SECOND, BESIDE = "AAAAAAAA", "BBBBBBBB", "CCCCCCCC"
AN_INBOX = "notifications_inbox"


def people(count):
    return [person().user for _ in range(count)]


def start(game_id, one, other, **terms):
    open_table(one, Terms(**terms), game_id=game_id)
    return seating.join(other, game_id)


def resign(game_id):
    with locked_table(game_id) as table:
        moves.make_move(table, table.seats[0], Resign())


def statuses():
    return list(Game.objects.order_by("pk").values_list("status", flat=True))


def someone_waits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()


def cross(held, action, *, after):
    """Holds `held` after its first statement that has `after`, until `action` waits for it."""
    paused, resumed = threading.Event(), threading.Event()

    def pause(execute, sql, *rest):
        result = execute(sql, *rest)
        if after in sql:
            paused.set()
            resumed.wait(30)
        return result

    def run(work, *wrappers):
        connection.execute_wrappers += wrappers
        try:
            work()
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        try:
            first = threads.submit(run, held, pause)
            assert paused.wait(30)
            second = threads.submit(run, action)
            wait_for(lambda: second.done() or someone_waits())
            waited = not second.done()
        finally:
            resumed.set()
        first.result()
        second.result()
    assert waited


def test_closing_an_account_while_two_opponents_play_each_other():
    luis, eva, ana = people(3)
    start(FIRST, ana, eva)
    start(SECOND, ana, luis)
    start(BESIDE, luis, eva)

    cross(lambda: resign(BESIDE), lambda: closing.close_account(ana), after=AN_INBOX)
    assert statuses() == ["finished"] * 3


def test_a_suspension_while_others_play_under_a_title_that_it_hides():
    luis, eva, ana, marta = people(4)
    start(FIRST, ana, eva)
    start(BESIDE, luis, eva, title="Los jueves")
    Game.objects.filter(pk=BESIDE).update(titled_by=ana)

    suspend = partial(sanctions.give, marta, ana, "suspension", "Spam", 3)
    cross(lambda: resign(BESIDE), suspend, after="FOR NO KEY UPDATE")
    assert statuses() == ["playing", "finished"]


def test_closing_an_account_while_two_opponents_are_rated():
    luis, eva, ana = people(3)
    start(FIRST, ana, eva)
    start(SECOND, ana, luis, rated=True)
    start(BESIDE, luis, eva, rated=True)

    cross(lambda: resign(BESIDE), lambda: closing.close_account(ana), after="ratingchange")
    assert statuses() == ["finished"] * 3


def test_closing_an_account_while_a_challenge_to_it_is_withdrawn():
    luis, ana = people(2)
    start(FIRST, ana, luis)
    challenge(luis, ana, Terms(), game_id=SECOND)

    def withdraw():
        with locked_table(SECOND) as table:
            seating.leave(table, table.seats[0])

    cross(withdraw, lambda: closing.close_account(ana), after="FOR NO KEY UPDATE")
    assert statuses() == ["finished", "cancelled"]


def test_closing_an_account_while_an_opponent_looks_at_the_table():
    luis, ana = people(2)
    start(FIRST, ana, luis)
    table = start(SECOND, ana, luis)

    def look():
        seen.mark_seen(table.game.id, luis.pk, table.game.version)

    cross(look, lambda: closing.close_account(ana), after='UPDATE "games_seat"')
    assert statuses() == ["finished"] * 2


def test_blocking_someone_with_offers_both_ways_while_they_move():
    ana, luis = people(2)
    challenge(ana, luis, Terms(), game_id=FIRST)
    challenge(luis, ana, Terms(), game_id=SECOND)
    start(BESIDE, luis, ana)

    cross(lambda: resign(BESIDE), lambda: relations.block(ana, luis), after=AN_INBOX)
    assert statuses() == ["cancelled", "cancelled", "finished"]


def test_adopting_a_guest_while_an_opponent_of_the_account_moves():
    luis, ana = people(2)
    guest = person(is_guest=True).user
    open_table(guest, Terms(bots=["easy"]), game_id=FIRST)
    challenge(guest, luis, Terms(), game_id=SECOND)
    start(BESIDE, luis, ana)
    relations.block(ana, luis)

    cross(lambda: resign(BESIDE), lambda: guests.adopt(guest, ana), after=AN_INBOX)
    assert statuses() == ["playing", "cancelled", "finished"]


def test_a_vacation_moves_deadlines_in_notifications_under_the_inboxs_lock():
    start(FIRST, *people(2))
    away = Table.load(FIRST).seat_on_turn.user

    cross(lambda: inbox.mark_read(away.pk), lambda: vacations.start(away), after=AN_INBOX)
    assert vacations.away_until(away)


def test_giving_time_back_while_someone_goes_on_vacation():
    ana, luis = people(2)
    deadline = start(SECOND, ana, luis, turn_seconds=60).game.deadline
    start(FIRST, ana, luis)
    Heartbeat.objects.create(pk=1, at=timezone.now() - timedelta(hours=1))

    cross(lambda: vacations.start(ana), lambda: uptime.beat(starting=True), after='games_seat" SET')
    assert Game.objects.get(pk=SECOND).deadline > deadline


def start_series(one, other):
    """Returns the ids of its hands."""
    start(FIRST, one, other, at_once=3, rated=True)
    return [hand.id for hand in Table.load(FIRST).series.hands]


def play_up_to_the_close(game_id):
    """Returns what makes the move that ends the hand."""

    def make(move):
        with locked_table(game_id) as table:
            moves.make_move(table, table.seat_on_turn, move)

    while True:
        state = Table.load(game_id).state
        if isinstance(move := plain_move(view_of(state, state.turn)), Close):
            return partial(make, move)
        make(move)


@pytest.mark.parametrize(("one", "other"), [(0, 1), (1, 0), (1, 2)])
def test_two_hands_that_end_at_once_end_their_series_once(one, other):
    closes = [play_up_to_the_close(hand) for hand in start_series(*people(2))]
    closes[3 - one - other]()

    cross(closes[one], closes[other], after="games_loggedevent")
    assert statuses() == ["finished"] * 3
    assert RatingChange.objects.count() == 2


def test_leaving_a_series_while_an_opponent_looks_at_another_hand():
    luis, ana = people(2)
    _first, second, third = start_series(ana, luis)

    cross(lambda: seen.mark_seen(third, luis.pk, 2), lambda: resign(second), after="SET seen")
    assert statuses() == ["finished"] * 3


def test_leaving_a_series_while_its_players_are_rated_elsewhere():
    luis, ana = people(2)
    second = start_series(ana, luis)[1]
    start(BESIDE, luis, ana, rated=True)

    cross(lambda: resign(BESIDE), lambda: resign(second), after="ratingchange")
    assert RatingChange.objects.count() == 4


def test_a_vacation_that_begins_as_a_series_starts_reaches_every_hand():
    luis, ana = people(2)
    open_table(ana, Terms(at_once=3), game_id=FIRST)

    cross(
        lambda: seating.join(luis, FIRST), lambda: vacations.start(ana), after="games_loggedevent"
    )
    assert ana.seats.exclude(away_until=None).count() == 3
