"""Keeps a live table off the lists while nobody who sits at it is around to play."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import HOUR, Game, Seat, Status

# Pages that list tables refresh themselves twice a minute while they are in sight.
DESERTED_AFTER = timedelta(minutes=5)
NOTED_EVERY = timedelta(minutes=1)


def note_visit(user: User) -> None:
    now = timezone.now()
    waiting = Game.objects.filter(
        status=Status.OPEN, turn_seconds__lt=HOUR, active_at__lt=now - NOTED_EVERY
    )
    # Read first, so that most visits take no write lock.
    for game_id in list(waiting.filter(seats__user=user).values_list("pk", flat=True)):
        waiting.filter(pk=game_id).update(active_at=now)


def with_someone_there(tables: QuerySet[Game]) -> QuerySet[Game]:
    """A program opens no pages, and is taken to be always there."""
    with_a_program = Seat.objects.filter(game=OuterRef("pk"), user__is_program=True)
    return tables.filter(
        Q(turn_seconds__gte=HOUR)
        | Q(active_at__gt=timezone.now() - DESERTED_AFTER)
        | Exists(with_a_program)
    )
