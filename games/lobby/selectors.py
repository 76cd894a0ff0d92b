"""Who may see which game."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from functools import cache
from typing import Any

from django.db.models import (
    Case,
    Count,
    DateTimeField,
    F,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Value,
    When,
)
from django.db.models.functions import Coalesce

from accounts.models import NAME_COLUMNS, User
from accounts.services.relations import ids_blocked_with
from games.models import HOUR, TABLE_ID, Game, Reservation, Seat, Status
from games.play.tables import Table, load_series

MINE_FIRST = ("urgency", "due", "-active_at", "-id")
PACES = {"live": Q(turn_seconds__lt=HOUR), "slow": Q(turn_seconds__gte=HOUR)}
# A list needs no more of a person than their name.
_NAMED_SEATS = Seat.objects.select_related("user").only(
    *(field.name for field in Seat._meta.fields), *(f"user__{name}" for name in NAME_COLUMNS)
)


def visible_games(user: User | None) -> QuerySet[Game]:
    return Game.objects.filter(Q(private=False) | has_seat(user) if user else Q(private=False))


def seated_at(user: User) -> QuerySet[Game]:
    return Game.objects.filter(seats__user=user)


def games_of(player: User, viewer: User | None) -> QuerySet[Game]:
    return visible_games(viewer).filter(has_seat(player))


def visible_seats(player: User, viewer: User | None) -> QuerySet[Seat]:
    """A player's seats at the games that the viewer may see. A series gives one."""
    visible = Q(game__private=False)
    if viewer:
        visible |= Q(game__in=Seat.objects.filter(user=viewer).order_by().values("game"))
    return Seat.objects.filter(visible, user=player, game__part_of=None).order_by()


def my_games(user: User) -> QuerySet[Game]:
    """MINE_FIRST orders them: my turn (by deadline), others in play, open tables, finished."""
    return _by_player(each_hand=True).filter(player=user.pk)


def my_unfinished_games(user: User) -> QuerySet[Game]:
    """A series is one row, which is as urgent as the most urgent of its hands."""
    return _by_player(each_hand=False).filter(player=user.pk, ended_at=None).order_by(*MINE_FIRST)


def count_waiting_for(user: User) -> int:
    """A series counts once, however many of its hands wait."""
    return Game.objects.filter(waiting_for=user).values(table=TABLE_ID).distinct().count()


@cache
def _by_player(*, each_hand: bool) -> QuerySet[Any]:
    """Cached, because building this query costs more than running it."""
    games = Game.objects.all() if each_hand else Game.objects.filter(part_of=None)
    never = Value(datetime(9000, 1, 1, tzinfo=UTC), DateTimeField())
    deadline = Coalesce("deadline", never)
    turns = [When(waiting_for=F("player"), then=deadline)]
    if not each_hand:
        hands = Game.objects.filter(Q(pk=OuterRef("pk")) | Q(part_of=OuterRef("pk")))
        mine = hands.filter(waiting_for=OuterRef("player")).values(due=deadline).order_by("due")
        turns.insert(0, When(at_once__isnull=False, then=Subquery(mine[:1])))
    urgency = Case(
        When(my_deadline__isnull=False, then=0),
        When(status=Status.PLAYING, then=1),
        When(status=Status.OPEN, then=2),
        default=3,
    )
    games = games.alias(player=F("seats__user")).alias(my_deadline=Case(*turns))
    return games.annotate(urgency=urgency, due=Coalesce("my_deadline", never))


def open_tables(user: User | None) -> QuerySet[Game]:
    """The lobby. It leaves out tables that are full, reserve a seat, or seat a blocked player."""
    games = visible_games(user).filter(status=Status.OPEN).exclude(reservations__answer="")
    taken = Seat.objects.filter(game=OuterRef("pk")).values("game").annotate(count=Count("pk"))
    games = games.filter(Q(starts_at=None) | Q(seat_count__gt=taken.order_by().values("count")))
    return games.exclude(seats__user__in=ids_blocked_with(user)) if user else games


def reservations_of(people: Collection[int]) -> QuerySet[Reservation]:
    """Those that keep a seat for any of these people, or that any of them made."""
    return Reservation.objects.filter(Q(user__in=people) | Q(host__in=people))


def tables_of(games: Iterable[Game]) -> list[Table]:
    """In the same order. The number of queries does not grow with the list."""
    if not (tables := {game.id: Table(game, []) for game in games}):
        return []
    for seat in _NAMED_SEATS.filter(game__in=tables):
        tables[seat.game_id].seats.append(seat)
    if unstarted := [table for table in tables.values() if table.game.status == Status.OPEN]:
        kept = Reservation.objects.filter(game__in=[table.game.id for table in unstarted])
        reservations = list(kept.prefetch_related("user", "host"))
        for table in unstarted:
            table.reservations = [each for each in reservations if each.game_id == table.game.id]
    load_series(tables.values())
    return list(tables.values())


def has_seat(user: User) -> Q:
    return Q(pk__in=Seat.objects.filter(user=user).order_by().values("game"))
