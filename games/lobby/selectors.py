"""Who may see which game."""

from collections.abc import Collection

from django.db.models import Case, Prefetch, Q, QuerySet, When

from accounts.models import User
from accounts.services.relations import ids_blocked_with
from games.models import HOUR, Game, Reservation, Seat, Status
from games.play.tables import Table

NEWEST_FIRST = ("-created_at", "-id")
MINE_FIRST = ("urgency", "-active_at", "-id")
PACES = {"live": Q(turn_seconds__lt=HOUR), "slow": Q(turn_seconds__gte=HOUR)}


def visible_games(user: User | None) -> QuerySet[Game]:
    """With their seats, so that `table_of` needs no query."""
    visible = Q(private=False) | _seats(user) if user else Q(private=False)
    return with_people(Game.objects.filter(visible))


def with_people(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.prefetch_related(
        Prefetch("seats", Seat.objects.select_related("user")),
        Prefetch("reservations", Reservation.objects.select_related("user", "host")),
    )


def games_of(player: User, viewer: User | None) -> QuerySet[Game]:
    return visible_games(viewer).filter(_seats(player))


def visible_seats(player: User, viewer: User | None) -> QuerySet[Seat]:
    """A player's seats at the games that the viewer may see."""
    visible = Q(game__private=False)
    if viewer:
        visible |= Q(game__in=Seat.objects.filter(user=viewer).order_by().values("game"))
    return Seat.objects.filter(visible, user=player).order_by()


def my_games(user: User) -> QuerySet[Game]:
    """To be ordered by MINE_FIRST: those that wait for me, the others in play, open, over."""
    urgency = Case(
        When(waiting_for=user, then=0),
        When(status=Status.PLAYING, then=1),
        When(status=Status.OPEN, then=2),
        default=3,
    )
    return games_of(user, user).annotate(urgency=urgency)


def open_tables(user: User | None) -> QuerySet[Game]:
    """The lobby. It leaves out tables that keep a seat, or at which a block would refuse one."""
    games = visible_games(user).filter(status=Status.OPEN).exclude(reservations__answer="")
    return games.exclude(seats__user__in=ids_blocked_with(user)) if user else games


def reservations_of(people: Collection[int]) -> QuerySet[Reservation]:
    """Those that keep a seat for any of these people, or that any of them made."""
    return Reservation.objects.filter(Q(user__in=people) | Q(host__in=people))


def unfinished_game_ids(user: User) -> list[str]:
    """In the order in which they are to be locked."""
    games = Game.objects.filter(_seats(user), ended_at=None).order_by("pk")
    return list(games.values_list("pk", flat=True))


def table_of(game: Game) -> Table:
    return Table(game, list(game.seats.all()))


def _seats(user: User) -> Q:
    return Q(pk__in=Seat.objects.filter(user=user).order_by().values("game"))
