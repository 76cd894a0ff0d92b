"""How one person stands in the league."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from accounts.models import User
from games.league.models import Application, next_draw
from games.tournaments.formats.standings import standings
from games.tournaments.models import Entrant, Tournament
from games.tournaments.selectors import progress_of


@dataclass(frozen=True)
class Group:
    """A group, as one of its players stands in it."""

    tournament: Tournament
    entrants: int
    rank: int
    points: float
    # A `Withdrawal`, or empty.
    withdrawn: str
    # Whether they have games left, open or to come.
    playing: bool
    has_results: bool


@dataclass(frozen=True)
class Membership:
    draw_at: datetime
    waiting: bool = False
    postponed: bool = False
    group: Group | None = None

    @property
    def is_being_drawn(self) -> bool:
        return self.draw_at <= timezone.now()


def latest_group(user: User) -> Group | None:
    entries = Entrant.objects.filter(user=user, tournament__organiser=None)
    if (entrant := entries.select_related("tournament").last()) is None:
        return None
    progress = progress_of(entrant.tournament)
    own = next(row for row in standings(progress) if row.entrant == entrant.pk)
    done = [fixture.done for fixture in progress.fixtures if entrant.pk in fixture.players]
    is_in = not (entrant.withdrawn or entrant.tournament.is_over)
    return Group(
        entrant.tournament,
        len(progress.entrants),
        own.rank,
        own.points,
        entrant.withdrawn,
        playing=is_in and not (done and all(done)),
        has_results=any(one.places and not one.is_bye for one in progress.fixtures),
    )


def membership(user: User | None) -> Membership:
    if user is None or user.is_guest:
        return Membership(next_draw())
    if application := Application.objects.filter(user=user).first():
        return Membership(application.draw_at, True, application.postponed, latest_group(user))
    return Membership(next_draw(), group=latest_group(user))
