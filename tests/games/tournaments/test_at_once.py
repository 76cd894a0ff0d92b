"""On PostgreSQL, where processes really run side by side."""

import pytest
from django.db import connection

from games.models import Game
from games.tournaments import changes, running
from games.tournaments.models import Tournament
from tests.games.tournaments.helpers import Cup
from tests.support.callers import ok
from tests.support.server import at_once

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgresql]


def side_by_side(*actions):
    def act(action):
        try:
            action()
        finally:
            connection.close()

    at_once(act, actions)


@pytest.mark.parametrize("kind", ["swiss", "knockout"])
def test_tables_that_end_at_the_same_instant_pair_the_next_round_once(kind):
    cup = Cup(kind, 8).start()

    def end(table):
        cup.play(table)
        running.advance(Tournament.objects.get())

    for number in (1, 2, 3):
        tables = [
            one for one in cup.organiser.read_all(f"{cup.path}pairings/") if not one["result"]
        ]
        assert [one["round"] for one in tables] == [number] * (
            4 if kind == "swiss" else 8 >> number
        )
        side_by_side(*(lambda table=table: end(table) for table in tables))
    assert ok(cup.organiser.get(cup.path))["status"] == "finished"
    assert Game.objects.count() == (12 if kind == "swiss" else 7)


def test_a_games_last_move_does_not_wait_for_its_tournament():
    cup = Cup(players=2).start()
    [table] = cup.open_tables()

    def end_without_waiting():
        connection.cursor().execute("SET lock_timeout = '5s'")
        cup.play(table)

    with changes.locked(cup.id):
        side_by_side(end_without_waiting)
    assert cup.read()["status"] == "finished"
