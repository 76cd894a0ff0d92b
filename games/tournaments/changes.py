"""The lock under which a tournament changes, and waking the job that runs it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.utils import timezone

from chinchon_site.core import jobs
from chinchon_site.core.refusals import NotFound
from chinchon_site.core.transactions import write_transaction
from games.tournaments.models import Tournament, Wakeup


@contextmanager
def locked(tournament_id: str) -> Iterator[Tournament]:
    with write_transaction():
        held = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id)
        if (tournament := held.first()) is None:
            raise NotFound
        yield tournament


def save(tournament: Tournament) -> None:
    """Call this after any change to the tournament, or to its entrants or pairings."""
    tournament.version += 1
    tournament.save()


@contextmanager
def changing(tournament_id: str) -> Iterator[Tournament]:
    """Locks and saves, then wakes the job, which does the follow-up and updates open pages."""
    with locked(tournament_id) as tournament:
        yield tournament
        save(tournament)
        wake(tournament_id)


def wake(tournament_id: str, at: datetime | None = None) -> None:
    Wakeup.objects.create(tournament_id=tournament_id, due_at=at or timezone.now())
    if at is None:
        jobs.wake("run_tournaments")
