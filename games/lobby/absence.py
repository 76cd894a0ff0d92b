"""Keeps a live table off the lists while nobody who sits at it is around to play."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from chinchon_site.core import pubsub
from games.models import HOUR, Game, Seat, Status
from games.play.topics import LOBBY

# A page that is in sight keeps the lobby's socket open, which notes its reader twice a minute.
DESERTED_AFTER = timedelta(minutes=5)
NOTED_EVERY = timedelta(minutes=1)


def note_presence(people: Collection[int]) -> None:
    if not people:
        return
    now = timezone.now()
    waiting = Game.objects.filter(
        status=Status.OPEN, turn_seconds__lt=HOUR, active_at__lt=now - NOTED_EVERY
    )
    # Reading first spares most calls a write lock. Writing one at a time cannot deadlock.
    for game_id in set(waiting.filter(seats__user__in=people).values_list("pk", flat=True)):
        waiting.filter(pk=game_id).update(active_at=now)
        pubsub.publish(LOBBY)  # The table may have been off the lists.


def with_someone_there(tables: QuerySet[Game]) -> QuerySet[Game]:
    """Leaves out live tables whose people have gone. A program counts as always there."""
    with_a_program = Seat.objects.filter(game=OuterRef("pk"), user__is_program=True)
    not_due_now = Q(turn_seconds__gte=HOUR) | Q(starts_at__gt=Now())
    return tables.filter(
        not_due_now | Q(active_at__gt=Now() - DESERTED_AFTER) | Exists(with_a_program)
    )
