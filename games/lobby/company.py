"""Who may share a table: nobody who is closed or suspended, and no two with a block."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Block, User
from chinchon_site.core.refusals import Refused
from games.lobby.absence import with_someone_there
from games.lobby.selectors import PACES
from games.models import Game, Seat, Vacation
from games.play.tables import Table


def objection(people: Iterable[int | None], *, blocks: bool = True) -> Refused | None:
    """Why these people, by id, cannot share a table, or None if they can."""
    ids = set(filter(None, people))
    if User.objects.gone().filter(pk__in=ids).exists():
        return Refused("player_gone")
    if blocks and len(ids) > 1 and Block.objects.filter(user__in=ids, target__in=ids).exists():
        return Refused("blocked")
    return None


def require(people: Iterable[int | None], *, blocks: bool = True) -> None:
    if refusal := objection(people, blocks=blocks):
        raise refusal


def to_pair_with(user: User, tables: QuerySet[Game]) -> QuerySet[Game]:
    """Where the site chooses the rival, both must also be there, and not on vacation."""
    away = Vacation.objects.filter(ends_at__gt=timezone.now())
    if away.filter(user=user).exists():
        return tables.none()
    seats = Seat.objects.filter(game=OuterRef("pk"))
    # Someone who has started another live game since is about to lose this seat.
    begun_since = seats.filter(
        user__is_program=False,
        user__seats__game__in=Game.objects.filter(PACES["live"], deadline__isnull=False),
        user__seats__game__started_at__gt=OuterRef("created_at"),
    )
    return (
        with_someone_there(tables)
        .exclude(Exists(seats.filter(user__in=away.values("user"))))
        .exclude(PACES["live"] & Exists(begun_since))
    )


def with_a_live_clock(table: Table) -> list[int]:
    """The people whom this game keeps too busy for another live one. Programs are never busy."""
    if not table.game.is_live or len(table.people) < 2:
        return []
    return [seat.user.pk for seat in table.people if seat.user and not seat.user.is_program]
