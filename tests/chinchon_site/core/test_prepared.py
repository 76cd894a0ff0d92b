"""A prepared query must give and store what the plain ORM does."""

import hashlib
import inspect
from zoneinfo import ZoneInfo

import django
import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import F, Model
from django.db.models.base import ModelState
from django.db.models.lookups import Exact
from django.db.models.query import ModelIterable, RelatedPopulator
from django.db.models.sql.compiler import SQLCompiler
from django.utils import timezone

from chinchon_site.core.prepared import insert, prepared, save_columns
from games.models import Game, LoggedEvent, Seat
from tests.support.callers import person
from tests.support.games import Match

pytestmark = pytest.mark.django_db


def seats_from(game_id, number):
    return Seat.objects.filter(game=game_id, number__gte=number).select_related("user", "game")


def columns(row):
    return row and [field.value_from_object(row) for field in row._meta.concrete_fields]


def whole(seat):
    return [columns(row) for row in (seat, seat.user, seat.game)]


def test_each_call_reads_its_own_rows_with_their_relations_in_one_query(django_assert_num_queries):
    fetch = prepared(seats_from)
    for match, number in [(Match(), 0), (Match(person(), bots=["hard", "hard"]), 1)]:
        with django_assert_num_queries(1):
            seats = list(map(whole, fetch(match.id, number=number)))
        assert len(seats) == 2
        assert seats == list(map(whole, seats_from(match.id, number)))
    assert fetch("' OR 1=1 --", 0) == []


def test_deferred_columns_load_when_they_are_asked_for():
    match = Match()
    seats = prepared(lambda game: seats_from(game, 0).defer("user__date_joined"))(match.id)
    assert seats[0].user.get_deferred_fields() == {"date_joined"}
    assert list(map(whole, seats)) == list(map(whole, seats_from(match.id, 0)))


def test_a_percent_sign_in_a_query_or_an_argument_stays_one():
    def odd_seats(game_id):
        odd = Exact(F("number") % 2, 1)
        return Seat.objects.filter(odd, game=game_id).values_list("number")

    assert prepared(odd_seats)(Match().id) == [(1,)]
    assert prepared(odd_seats)("%s ?") == []


def test_columns_come_in_the_order_asked_for_and_with_their_types():
    def log(game_id):
        rows = LoggedEvent.objects.filter(game=game_id).order_by("number")
        return rows.values_list("at", "data", "number")

    match = Match()
    assert prepared(log)(match.id) == list(log(match.id)) != []


def test_only_the_named_columns_are_saved():
    game = Match().table.game
    game.deadline, game.snapshot, game.waiting_for, game.version = timezone.now(), None, None, 99
    save_columns(game, ["deadline", "snapshot", "waiting_for"])

    stored = Game.objects.get(snapshot__isnull=True, waiting_for=None, deadline=game.deadline)
    assert stored.version != 99


def test_json_and_times_are_stored_as_the_orm_reads_them():
    data = {"text": 'ñ"\\ 🂡', "nothing": None, "list": [1, True, 2.5, {}]}
    at = timezone.now().astimezone(ZoneInfo("America/Montevideo"))
    insert(LoggedEvent(game_id=Match().id, number=99, type="test", data=data, at=at))

    assert LoggedEvent.objects.get(number=99, at=at).data == data


def test_an_insert_gives_the_row_its_key_and_respects_constraints():
    first, second = (Seat(game_id=match_id, number=2, bot="easy") for match_id in [Match().id] * 2)

    insert(first)
    assert columns(Seat.objects.get(number=2)) == columns(first)
    with pytest.raises(IntegrityError), transaction.atomic():
        insert(second)


@pytest.mark.postgresql
def test_postgresql_keeps_the_plans_of_a_whole_game_if_asked(settings, monkeypatch):
    settings.PREPARED_STATEMENTS = True
    connection.ensure_connection()
    monkeypatch.setattr(connection.connection, "prepare_threshold", 0)
    match = Match(rules={"hands": 1})
    assert match.play_to_the_end()["status"] == "finished"
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        assert any('INTO "games_loggedevent"' in row[0] for row in cursor.fetchall())
    with pytest.raises(IntegrityError), transaction.atomic():
        insert(Seat(game_id=match.id, number=0, bot="easy"))


def test_django_has_not_changed_what_prepared_queries_lean_on():
    """When this fails, read Django's change against core/prepared.py, then renew the digest."""
    leaned_on = [
        *(SQLCompiler.get_select, SQLCompiler.get_converters, SQLCompiler.get_related_selections),
        *(ModelIterable, RelatedPopulator, ModelState, Model.from_db, Model.__init__),
    ]
    digest = hashlib.sha256("".join(map(inspect.getsource, leaned_on)).encode()).hexdigest()
    assert (django.VERSION[:2], digest[:16]) == ((5, 2), "bf666225be836efc")
